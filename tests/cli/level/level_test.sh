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
jq '.version = 2 | .entities += [{type: "monster", kind: "tank", at: [0, 0, -3], difficulties: ["hard"]}]' hall.json >tiers.json
expect 0 '"monsters":1,' level play tiers.json --inputs walk.jsonl --json
expect 0 '"monsters":2,' level play tiers.json --inputs walk.jsonl --json --difficulty hard
echo '{"steps":200}' >pause.jsonl
declare -A health
for difficulty in easy normal hard; do
  expect 0 '"health"' level play hall.json --inputs pause.jsonl --json --trace --difficulty "$difficulty"
  health[$difficulty]=$(jq -s '.[199].health' out)
done
jq -en "${health[easy]} > ${health[normal]} and ${health[normal]} > ${health[hard]}"
expect 2 'takes normal, easy, hard or versus, not "grim"' level play tiers.json --difficulty grim
expect 2 'takes normal, easy, hard or versus, not "grim"' level check tiers.json --difficulty grim
jq '.version = 2 | .entities[1].difficulties = ["normal"]' hall.json >no_exit_on_hard.json
expect 0 '"completable":true' level check --json no_exit_on_hard.json
expect 0 'every exit is left out on hard.*"completable":null' level check --json no_exit_on_hard.json --difficulty hard
expect 0 'every exit is left out on hard' level map --json no_exit_on_hard.json -o hard.svg --difficulty hard
expect 0 '"outcome":"complete"' level play hall.json --players 3 --json --record together.replay
jq -e '.scores | length == 3' out
expect 0 'together.replay' replay verify together.replay
expect 0 '"outcome":"complete","steps":120,' level play hall.json --players 2 --difficulty versus --time-limit 2 --json
expect 0 '"outcome":"playing","steps":400,' level play hall.json --players 2 --difficulty versus --inputs stand.jsonl --json
jq -e '.scores[0] | .seat == 1 and .frags > 0' out
expect 2 'players.* 1 to 8' level play hall.json --players 9
expect 2 'need --players' level play hall.json --time-limit 5
expect 2 'whole number' level play hall.json --inputs walk.jsonl --seed -1
expect 2 'nowhere/run: .*cannot write' level play hall.json --inputs walk.jsonl --record nowhere/run
expect 2 'would overwrite' level play hall.json --record ./hall.json
expect 2 'would overwrite' level play hall.json --inputs walk.jsonl --record walk.jsonl

cat >locked.json <<'JSON'
{"name": "<b>Keep & co</b>", "lights": [{"range": 9}], "brushes": [
  {"at": [0, -0.5, 0], "size": [4, 1, 30]}, {"at": [0, 3.5, 0], "size": [4, 1, 30]},
  {"at": [-2.5, 1.5, 0], "size": [1, 3, 30]}, {"at": [2.5, 1.5, 0], "size": [1, 3, 30]},
  {"at": [0, 1.5, -15.5], "size": [4, 3, 1]}, {"at": [0, 1.5, 15.5], "size": [4, 3, 1]}],
 "entities": [
  {"type": "player_spawn", "at": [0, 0, 5]}, {"type": "key", "color": "yellow", "at": [0, 1, -5]},
  {"type": "door", "name": "</text>gate", "key": "yellow", "at": [0, 1.5, 0], "size": [4, 3, 0.5], "travel": [0, 3, 0]},
  {"type": "exit", "at": [0, 1, -12]}]}
JSON
jq '.entities[1].at[2] = 12' locked.json >open.json
jq '.entities += [{type: "catapult", at: [0, 0, 8]}]' locked.json >catapult.json

expect 1 '^locked.json: line 6: \$.entities\[1\]: error: .*key "yellow" lies behind its own door "</text>gate"' level check locked.json
expect 1 '"ok":false.*"completable":false,"route":\[\]' level check --json locked.json
expect 0 'unless a \\"catapult.*"completable":null' level check --json --allow-kind catapult catapult.json
expect 1 '"completable":null' level check --json cut.json
expect 0 '2\. open door' level check open.json
expect 0 '"issues":\[\].*"completable":true' level check --json open.json
jq -e '[.route[] | [.action, .entity]] == [["take_key", 1], ["open_door", 2], ["reach_exit", 3]]' out

expect 0 '"outcome":"stuck"' level play locked.json --json
expect 0 '"outcome":"complete".*"kills":1' level play hall.json --json --record fight.replay
hash=$(jq -r .hash out)
expect 0 "\"ok\":true.*$hash" replay verify --json fight.replay

expect 2 'is required' level map open.json
expect 2 'would overwrite' level map open.json -o ./open.json
expect 2 'nowhere/map.svg: ' level map open.json -o nowhere/map.svg
expect 1 '^cut.json: ' level map cut.json -o cut.svg
test ! -e cut.svg
expect 0 '"ok":true' level map open.json -o open.svg --json
grep -q '3\. reach exit' open.svg
expect 1 'behind its own door' level map locked.json -o locked.svg
grep -q '&#60;b&#62;Keep &#38; co' locked.svg
grep -q '&#60;/text&#62;gate' locked.svg
[[ $(grep -c 'fill="url(#unreachable)"' open.svg) == 0 && $(grep -c 'fill="url(#unreachable)"' locked.svg) != 0 ]]
