# shellcheck shell=bash
# Completes kiln's commands, options and effects from what the program itself prints, and file names otherwise.
_kiln() {
  local program=$1 current=$2 previous=$3 words=
  if ((COMP_CWORD == 1)); then
    words=$("$program" --help | sed -nE '/^Subcommands/,/^$/ s/^  ([a-z]+) .*/\1/p')
  elif [[ $current == -* ]]; then
    words=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -oE '^  -[^ ]+' | tr , '\n')
  elif [[ $previous == --effect || $previous == effects ]]; then
    words=$("$program" effects | grep -oE '^[a-z_]+')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _kiln kiln
