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
  local part object
  while read -r part object; do
    nm -g "$object" | awk -v part="$part" '{ print part, $(NF - 1), $NF }'
  done | awk '$2 == "U" { user[++n] = $1; symbol[n] = $3; next } { home[$3] = $1 }
    END { for (i = 1; i <= n; i++) if (symbol[i] in home) print user[i], home[symbol[i]] }'
}

# Meson names an object after its source's path, with _ for /.
objects_by_topic() {
  local folder=$1 archive=$2 source topic
  while read -r source; do
    topic=$(dirname "$source" | cut -d/ -f1-2)
    [[ ! -f $archive.p/${source//\//_}.o ]] || echo "$topic $archive.p/${source//\//_}.o"
  done < <(cd "$folder" && find src -name '*.c')
}

included_pairs() (
  cd "$1"
  grep -rnoE --include='*.[ch]' --include='*.inc' '^#\s*include "[^"]+"' src |
    while IFS=':"' read -r source _ _ header; do
      [[ -f ${source%/*}/$header ]] && header=${source%/*}/$header || header=src/$header
      [[ ! -f $header ]] || realpath --relative-to=. "$source" "$header" | xargs dirname | cut -d/ -f1-2 | xargs
    done
)

expect_no_cycle() {
  local loop
  if ! loop=$(sort -u | tsort 2>&1 >/dev/null); then
    echo "$1 has a cycle: $(sed -n 's/^tsort: \([^ ]*\)$/\1/p' <<<"$loop" | xargs)"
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
