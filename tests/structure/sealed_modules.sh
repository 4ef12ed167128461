#!/usr/bin/env bash
# Usage: sealed_modules.sh NM OBJDUMP LIBRARY ARCHIVE...
# Code built for one instruction set must offer the linker nothing but its entry point and must not run at
# start-up. Neither it nor LIBRARY may call a C library function whose results differ between machines.
set -euo pipefail
nm=$1 objdump=$2 library=$3
shift 3

fail_if_any() {
  if [ -n "$2" ]; then
    printf '%s:\n%s\n' "$1" "$2"
    exit 1
  fi
}

# Lines of the archives' sealed members, which are named TARGET.VARIANT.o.
sealed() { grep -E '\.(avx512|avx2|neon|portable)(_traced)?\.o:'; }

exported=$("$nm" -A --defined-only --extern-only "$@" | sealed)
fail_if_any "symbols that the linker could share" "$(grep -v ' kiln_open_' <<<"$exported")"
fail_if_any "initialisers that run at start-up" "$("$objdump" -h "$@" | grep -E ' \.(init_array|ctors) ')"
fail_if_any "inexact C library functions" "$("$nm" -A --undefined-only "$library" "$@" |
  grep -E ' U (a?(sin|cos|tan)h?|atan2|sincos|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot)f?$')"
echo "$(wc -l <<<"$exported") modules are sealed"
