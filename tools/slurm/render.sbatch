#!/bin/bash
# Renders as a Slurm job array, one shard to a task. The arguments go to `kiln render`:
#
#   sbatch --array=0-15 tools/slurm/render.sbatch scenes/ripple.toml --frames all -o out/f_####.png
#
# Submitting it again draws only the frames that are missing. To run again only some tasks of an array, say how
# many it had: KILN_SHARDS=16 sbatch --array=3,7 ...
# KILN names the program, if it is not on the PATH.
#SBATCH --job-name=kiln
#SBATCH --requeue
set -euo pipefail

task=${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array=0-N}
shards=${KILN_SHARDS:-$SLURM_ARRAY_TASK_COUNT}
# Tasks 1-16 cover the same shards as 0-15, but a list with gaps would leave frames out unnoticed.
if [[ -z ${KILN_SHARDS:-} ]] && ((SLURM_ARRAY_TASK_MAX - SLURM_ARRAY_TASK_MIN + 1 != shards)); then
  echo "the array has gaps, so KILN_SHARDS must say how many shards there are" >&2
  exit 2
fi

exec "${KILN:-kiln}" render --shard "$((task % shards))/$shards" --resume --threads "${SLURM_CPUS_ON_NODE:-0}" "$@"
