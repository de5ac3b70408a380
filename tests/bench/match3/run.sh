#!/usr/bin/env bash
# The cost of a match-3 turn, in time on one and two threads and in instructions.
# Usage: run.sh MATCH3_BENCH [STAGE]
set -euo pipefail
export LC_ALL=C
wanted=false
for prefix in ${PAWL_BENCH_ONLY:-match3}; do
  [[ match3 != "$prefix"* ]] || wanted=true
done
$wanted || exit 0

bench=$1
here=$(dirname "$0")
root=$here/../../..
stage=${PAWL_REFERENCE_DIR:-}/match3/stages/stage_001.json
# Ours is also a full 8 x 7 board with six types.
[[ -f $stage ]] || stage=$root/tests/match3/classic/stage_06.json
stage=${2:-$stage}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
profile=$scratch/profile

times=$("$bench" "$stage" 100000 1 2 1 2 1 2 1 2 1 2 | sort -k1,1 -k3,3n | awk '!seen[$1]++')

# Usage: instructions_per_turn STAGE [GAMES]
instructions_per_turn() {
  local turns
  turns=$(valgrind --quiet --tool=callgrind --callgrind-out-file="$profile" \
    --toggle-collect=pawl_stage_rate "$bench" "$1" "${2:-5000}" 1 | awk -F '[ :]' '{ print $4 }')
  echo $(($(awk '$1 == "summary:" { print $2 }' "$profile") / turns))
}

echo "$times"
awk -v stage="${stage##*/}" -v cost="$(instructions_per_turn "$stage")" '{ time[NR] = $3 } END {
  printf "# match-3 turn on %s: %d instructions (target 1500), %.2fx on two threads (target 1.8x)\n",
    stage, cost, time[1] / time[2] }' <<<"$times"
echo "# modern match-3 turn with every element, 8 x 8:" \
  "$(instructions_per_turn "$root/docs/examples/every_element.json") instructions (target 5000)"
echo "# modern match-3 turn with every element, 9 x 9:" \
  "$(instructions_per_turn "$here/every_element_9x9.json") instructions (target 5000)"

# The 9 x 9 pattern of elements, repeated over the largest board.
jq '.grid = {rows: 16, columns: 16} | .elements[].map |= ((. + .)[:16] | map((. + .)[:16])) |
  .portals = [{from: [15, 0], to: [0, 15]}]' "$here/every_element_9x9.json" >"$scratch/largest.json"
echo "# modern match-3 turn with every element, 16 x 16:" \
  "$(instructions_per_turn "$scratch/largest.json" 500) instructions"

for file in "$root"/apps/match3/assets/stages/*.json; do
  echo "$(instructions_per_turn "$file" 500) ${file##*/}"
done | sort -n | awk 'NR == 1 { least = $1 } END {
  printf "# match-3 turn in the campaign: from %d to %d instructions, on %s (target 5000)\n", least, $1, $2 }'
