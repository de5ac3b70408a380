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
stage=${PAWL_REFERENCE_DIR:-}/match3/stages/stage_001.json
# Ours is also a full 8 x 7 board with six types.
[[ -f $stage ]] || stage=$(dirname "$0")/../../match3/classic/stage_06.json
stage=${2:-$stage}
profile=$(mktemp)
trap 'rm -f "$profile"' EXIT

times=$("$bench" "$stage" 100000 1 2 1 2 1 2 1 2 1 2 | sort -k1,1 -k3,3n | awk '!seen[$1]++')

instructions_per_turn() {
  local turns
  turns=$(valgrind --quiet --tool=callgrind --callgrind-out-file="$profile" \
    --toggle-collect=pawl_stage_rate "$bench" "$1" 5000 1 | awk -F '[ :]' '{ print $4 }')
  echo $(($(awk '$1 == "summary:" { print $2 }' "$profile") / turns))
}

echo "$times"
awk -v stage="${stage##*/}" -v cost="$(instructions_per_turn "$stage")" '{ time[NR] = $3 } END {
  printf "# match-3 turn on %s: %d instructions (target 1500), %.2fx on two threads (target 1.8x)\n",
    stage, cost, time[1] / time[2] }' <<<"$times"
modern=$(instructions_per_turn "$(dirname "$0")/../../../docs/examples/every_element.json")
echo "# modern match-3 turn with every element: $modern instructions (target 5000)"
