#!/usr/bin/env bash
# Fails if a library has another shape than include/pawl/NAME and src, if the folders of its src
# depend on each other in a circle, or if the files of a program do.
# Usage: cycles.sh SOURCE_ROOT BUILD_ROOT ARCHIVE...
set -euo pipefail
export LC_ALL=C
root=$1 build=$2
shift 2
status=0

# Reads lines "PART OBJECT", and prints "USER USED" for each symbol that one part has from another.
linked_pairs() {
  local parts
  parts=$(cat)
  cut -d' ' -f2- <<<"$parts" | xargs -d '\n' nm -g -A -P | awk '
    NR == FNR { part[substr($0, length($1) + 2) ":"] = $1; next }
    { match($0, /: [^:]*$/); owner = part[substr($0, 1, RSTART)]; split(substr($0, RSTART + 2), word) }
    word[2] == "U" { user[++n] = owner; symbol[n] = word[1]; next }
    { home[word[1]] = owner }
    END { for (i = 1; i <= n; i++) if (symbol[i] in home) print user[i], home[symbol[i]] }' <(echo "$parts") -
}

# Sets `topic` to the folder of src that a file is in.
find_topic() { [[ $1 =~ ^(src/[^/]+)/ ]] && topic=${BASH_REMATCH[1]} || topic=src; }

# Meson names an object after its source's path, with _ for /.
objects_by_topic() {
  local source topic
  while read -r source; do
    find_topic "$source"
    [[ ! -f $2.p/${source//\//_}.o ]] || echo "$topic $2.p/${source//\//_}.o"
  done < <(cd "$1" && find src -name '*.c')
}

included_pairs() (
  cd "$1"
  { grep -roE --include='*.[ch]' --include='*.inc' '^#\s*include "[^"]+"' src || true; } |
    while IFS=':"' read -r source _ header; do
      [[ -f ${source%/*}/$header ]] && header=${source%/*}/$header || header=src/$header
      [[ -f $header ]] || continue
      [[ $header != */../* ]] || header=$(realpath --relative-to=. "$header")
      find_topic "$source" && printf '%s ' "$topic"
      find_topic "$header" && echo "$topic"
    done
)

expect_no_cycle() {
  local loops
  if ! loops=$(sort -u | tsort 2>&1 >/dev/null); then
    echo "$1 has a cycle: $(awk '/loop/ && NR > 1 { exit } NR > 1 { printf "%s ", $2 }' <<<"$loops")"
    return 1
  fi
}

expect_shape() {
  local stray
  stray=$(cd "$1" && find . -mindepth 1 -maxdepth 1 -type d ! -name include ! -name src \
    ! -exec test -d {}/include/pawl -a -d {}/src \; -printf '%P ')
  [[ -z $stray ]] || { echo "$2 has a folder that is not include, src or a companion: $stray" && return 1; }
}

declare -A programs=()
for archive in "$@"; do
  name=$(dirname "$(realpath --relative-to="$build" "$archive")")
  if [[ $name == apps/* ]]; then
    programs[$name]+=$(find "$archive.p" -name '*.c.o' -printf '%f %p\n')$'\n'
    continue
  fi
  expect_shape "$root/$name" "$name" || status=1
  { objects_by_topic "$root/$name" "$archive" | linked_pairs && included_pairs "$root/$name"; } |
    expect_no_cycle "$name" || status=1
done
for name in "${!programs[@]}"; do
  printf %s "${programs[$name]}" | linked_pairs | expect_no_cycle "$name" || status=1
done
exit $status
