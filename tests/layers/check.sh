#!/usr/bin/env bash
# Holds the libraries to their layers. Usage: check.sh SOURCE_ROOT [NAME=ARCHIVE]...
set -euo pipefail
export LC_ALL=C
root=$1
shift

declare -A folders=(
  [core]='libcore' [physics]='libphysics' [game]='libgame' [match3]='libmatch3'
  [render]='librender' [bridge]='librender/bridge' [shooter]='apps/shooter/rules'
  [cli]='libcore/cli' [net]='libcore/net' [tool]='libgame/tool' [stagetool]='libmatch3/stagetool'
)
declare -A companions=([core]='cli net' [game]='tool' [match3]='stagetool' [render]='bridge')
declare -A may_use=(
  [core]='' [physics]='core' [game]='core physics' [match3]='core' [render]='core cli'
  [bridge]='core cli net physics game render' [shooter]='core physics game' [cli]='core'
  [net]='core' [tool]='core cli net physics game' [stagetool]='core cli match3'
)
genre_free='core physics game bridge cli net tool'
may_print='cli tool stagetool'
headless='core physics game match3 shooter'

genre_words='monster|weapon|ammo|ammunition|tile|pickup|inventory|inventories|enemy|enemies|gun|shotgun|pistol'
genre_words+='|rocket|bullet|shooter|platformer|booster|match3|torch|coin|collectible|racing'
network_symbols='(enet|lws)_.*|socket|bind|listen|connect'
device_headers='GLFW/|glad/|GL/|AL/|assimp/|stb|X11/'
device_symbols='_?glfw.*|(glad_)?gl[A-Z].*|alc?[A-Z].*|ai[A-Z].*|stb.*'
prints_or_exits='(__)?v?f?printf(_chk)?|f?puts|putchar|perror|stdout|stderr|_?exit'
not_portable='(a?(sin|cos|tan)h?|sincos|atan2|exp2?|log(2|10)?|pow|hypot|cbrt|fmin|fmax|fma)f?'
not_portable+='|s?rand(om)?|time|clock|clock_gettime|gettimeofday|getenv|strto[df]|atof'
not_portable+='|pawl_(monotonic_time|date|entropy|environment)'
bypasses_allocator='malloc|calloc|realloc|free|strn?dup|aligned_alloc'
allowed_cglm='zero|eqv|adds?|subs?|mul|scale|divs?|negate|abs|dot|cross|norm2?|distance2?|clamp|minv?|maxv?'

faults=0
# Each line of the second argument is one fault.
report() {
  [[ -z $2 ]] && return
  faults=$((faults + 1))
  while IFS= read -r line; do echo "$1: $line"; done <<<"$2"
}
among() { [[ " $2 " == *" $1 "* ]]; }

search() {
  local layer=$1 companion others=()
  shift
  for companion in ${companions[$layer]:-}; do others+=("--exclude-dir=$companion"); done
  (cd "$root" && grep -rn --include='*.[ch]' --include='*.inc' "${others[@]}" \
    "$@" "${folders[$layer]}") || true
}

for layer in "${!folders[@]}"; do
  [[ -d $root/${folders[$layer]} ]] || continue
  allowed="$layer ${may_use[$layer]}"
  report "$layer includes a layer it may not use" \
    "$(search "$layer" -P "#\s*include\s*([<\"]pawl/(?!(${allowed// /|})[/.])|\".*\.\./(lib|apps|bridge))")"
  if among "$layer" "$headless"; then
    # Core keeps a private copy of stb, for heights in PNG.
    report "$layer includes a device library" \
      "$(search "$layer" --exclude=heightfield_png.c -E "#\s*include\s*[<\"]($device_headers)")"
    report "$layer uses cglm that differs between targets or releases" \
      "$(search "$layer" -P "\bglms?_(?!vec3_lerp\b|vec[23]_(\*|($allowed_cglm)\b))")"
  fi
  if among "$layer" "$genre_free"; then
    # A word starts after a non-letter or at a capital, so "volatile" is fine and "PawlTile" is not.
    report "$layer has a genre word" \
      "$(search "$layer" -P "((?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))(?i:($genre_words)(e?s)?)(?![a-z])")"
  fi
done

declare -A archives=()
for pair in "$@"; do archives[${pair%%=*}]=${pair#*=}; done
defined() { nm -g --defined-only "$1" | awk 'NF == 3 { print $3 }' | sort -u; }
needed() { nm -u "$1" | awk 'NF == 2 { print $2 }' | sort -u; }
# The same, but for what only core's platform module needs.
needed_outside_platform() {
  nm -u "$1" | awk '/:$/ { member = $0 } NF == 2 && member !~ /^src_platform_/ { print $2 }' | sort -u
}

for layer in "${!archives[@]}"; do
  archive=${archives[$layer]}
  wanted=$(needed "$archive")
  for other in "${!archives[@]}"; do
    among "$other" "$layer ${may_use[$layer]}" ||
      report "$layer links to $other" "$(comm -12 <(echo "$wanted") <(defined "${archives[$other]}"))"
  done
  among "$layer" "$may_print" ||
    report "$layer prints or exits" "$(grep -xE "$prints_or_exits" <<<"$wanted" || true)"
  [[ $layer == net ]] ||
    report "$layer uses the network" "$(grep -xE "$network_symbols" <<<"$wanted" || true)"
  [[ $layer == shooter ]] ||
    report "$layer exports a name without the prefix" "$(defined "$archive" | grep -vE '^(pawl_|_)' || true)"
  if among "$layer" "$headless"; then
    report "$layer links to a device library" "$(grep -xE "$device_symbols" <<<"$wanted" || true)"
    report "$layer calls what differs between runs or targets" \
      "$(needed_outside_platform "$archive" | grep -xE "$not_portable" || true)"
    [[ $layer == core ]] ||
      report "$layer bypasses the allocator" "$(grep -xE "$bypasses_allocator" <<<"$wanted" || true)"
    # The private copy of stb has tables and settings that are not const, and that nothing writes.
    report "$layer has a mutable global" "$(nm -A -f sysv "$archive" | grep -v 'heightfield_png\.c' | sed 's/^[^|]*://' |
      awk -F'|' '$4 ~ /OBJECT|TLS/ && $7 ~ /^\.t?(data|bss)/ && $7 !~ /\.rel\.ro/ && $1 !~ /^[_.]/ { print $1 }')"
  fi
done

((faults == 0))
