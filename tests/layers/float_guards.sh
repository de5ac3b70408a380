#!/usr/bin/env bash
# Fails, naming it, if a public function can reach floating-point arithmetic without first setting
# the standard mode. It reads x86-64 code. Usage: float_guards.sh SOURCE_ROOT ARCHIVE...
set -euo pipefail
export LC_ALL=C
root=$1
shift

declared() { find "$root"/{lib*,apps} -path '*/include/*.h' -exec grep -ohP '\b(pawl|shooter)_\w+(?=\()' {} +; }
# An inline function of a header is not among these, and counts as a part of its caller.
public=$(comm -12 <(declared | sort -u) <(nm -g --defined-only "$@" | awk 'NF == 3 { print $3 }' | sort -u) | xargs)

objdump -dr --no-show-raw-insn "$@" | awk -v public="$public" '
  BEGIN { split(public, names); for (i in names) is_public[names[i]] = 1 }
  # A static function is known by its object file, and a part that the compiler split off by its
  # parent.
  function key(name) {
    sub(/[-+]0x[0-9a-f]+$/, "", name)
    sub(/\.cold$/, "", name)
    return name ~ /^(pawl|shooter)_[a-z0-9_]+$/ ? name : object ":" name
  }
  /file format/ { object = $1 NR }
  /^[0-9a-f]+ <.*>:$/ { current = key(substr($2, 2, length($2) - 3)) }
  $2 ~ /^v?((add|sub|mul|div|sqrt|min|max|u?comi|cmp[a-z]*)[sp][sd]|cvt[a-z0-9]*)$/ { exposed[current] = 1 }
  $2 ~ /^R_X86_64_PLT32$/ {
    if ($3 ~ /^pawl_float_mode_enter/) guarded[current] = 1
    else if ($3 ~ /^(json_load|json_dump)/) exposed[current] = 1
    else calls[current, key($3)] = 1
  }
  $2 ~ /^(call|jmp)/ && $4 ~ /^<[^+]*>$/ { calls[current, key(substr($4, 2, length($4) - 2))] = 1 }
  END {
    do {
      changed = 0
      for (pair in calls) {
        split(pair, ends, SUBSEP)
        answers_for_itself = ends[2] in guarded || ends[2] in is_public
        if (ends[2] in exposed && !answers_for_itself && !(ends[1] in exposed)) {
          exposed[ends[1]] = changed = 1
        }
      }
    } while (changed)
    delete exposed["pawl_float_mode_enter"]
    for (name in exposed) if (name in is_public && !(name in guarded)) {
      print name " computes with floats, and does not start with PAWL_STANDARD_FLOATS"
      failed = 1
    }
    exit failed
  }' | sort
