#!/usr/bin/env bash
# Runs the level commands as a user would. Usage: level_test.sh PAWL
set -euo pipefail
# shellcheck source=tests/cli/expect.sh
source "$PAWL_SOURCE_DIR/tests/cli/expect.sh"

cat >hall.json <<'JSON'
{"brushes": [{"at": [0, -0.5, -5], "size": [6, 1, 14]}], "lights": [{"range": 9}], "entities": [
  {"type": "player_spawn"}, {"type": "exit", "at": [0, 1, -10]},
  {"type": "monster", "kind": "tank", "at": [0, 0, -4]}]}
JSON
head -c 60 hall.json >cut.json
sed 's/"monster"/"ghost"/' hall.json >ghost.json
jq '.brushes += [range(5) | {at: [0, -0.6, -5], size: [1, 1, 1]}]' hall.json >overlaps.json
truncate -s 17M huge.json

expect 0 '^hall.json: ok.* 1 brushes, 1 lights, 3 entities' level check hall.json
expect 1 '^cut.json: line 1, column 60: error: .*cut short' level check hall.json cut.json
expect 1 '^huge.json: .*16 MiB' level check huge.json
expect 2 '^absent.json: .*No such file' level check cut.json absent.json
expect 2 'unknown option' level check --jason hall.json
expect 1 '"ok":false.*"path":"\$.entities\[2\].type".*"brushes":1' level check --json ghost.json
expect 0 '"ok":true' level check --json --allow-kind ghost ghost.json
expect 0 'and 12 more brush overlaps' level check overlaps.json
expect 0 '"ok":true' level check --json overlaps.json
[[ $(jq '[.issues[] | select(.message | test("overlaps"))] | length' out) == 15 ]]

echo '{"steps":300,"move":[0,1]}' >walk.jsonl
echo '{"steps":3,"hold":["fier"]}' >typo.jsonl
echo '{"steps":400}' >stand.jsonl
expect 0 '"outcome":"complete"' level play hall.json --inputs walk.jsonl --no-monsters --json
expect 0 'dead after' level play hall.json --inputs stand.jsonl
expect 0 '"outcome":"playing","steps":400' level play hall.json --inputs stand.jsonl --no-monsters --json --trace
jq -es '(.[399] | .step == 400 and .grounded and .health == 100 and .feet[2] == 0) and .[399].hash == .[400].hash' out
expect 1 '^typo.jsonl: line 1: \$.hold\[0\]: error: .*did you mean "fire"' level play hall.json --inputs typo.jsonl
expect 1 '^ghost.json: ' level play ghost.json --inputs walk.jsonl
expect 2 'whole number' level play hall.json --inputs walk.jsonl --seed -1
expect 2 '^nowhere/run: .*cannot write' level play hall.json --inputs walk.jsonl --record nowhere/run
