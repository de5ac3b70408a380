#!/usr/bin/env bash
# Checks and plays the third-party sample levels. Usage: samples_test.sh PAWL
set -euo pipefail
[[ -n ${PAWL_REFERENCE_DIR:-} ]] || exit 77
# shellcheck source=tests/cli/expect.sh
source "$PAWL_SOURCE_DIR/tests/cli/expect.sh"
samples=$PAWL_REFERENCE_DIR/levels/samples

# Usage: expect_counts NAME [BRUSHES,LIGHTS,ENTITIES,OVERLAPS] [OPTION...]
expect_counts() {
  expect 0 '"ok":true' level check --json "$samples/$1.json" "${@:3}"
  jq -e "[.brushes, .lights, .entities, ([.issues[] | select(.message | test(\"^overlaps\"))] | length)] == $2" out
}

expect_counts first_steps '[29,6,68,0]' --allow-kind={collectible,checkpoint,enemy}
jq -e '.completable == null' out
expect_counts lower_crypt '[35,7,21,21]'
jq -e '[.issues[] | select(.message | test("not found") | not)] | length == 21' out
expect_counts vaults '[72,8,28,40]'
jq -e '[.issues[] | select(.message | test("not found") | not)] | length == 40' out

for name in lower_crypt vaults; do
  expect 0 '"outcome":"complete"' level play --json --no-monsters "$samples/$name.json" \
    --inputs "$PAWL_SOURCE_DIR/tests/cli/level/$name.jsonl"
  expect 0 '"outcome":"complete"' level play --json "$samples/$name.json"
  expect 0 '"completable":true' level check --json "$samples/$name.json"
done
jq -e '[.route[].action] - ["jump"] == ["take_key", "take_key", "open_door", "open_door", "ride", "reach_exit"]' out
