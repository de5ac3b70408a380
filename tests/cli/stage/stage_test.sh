#!/usr/bin/env bash
# Runs the stage commands as a user would. Usage: stage_test.sh PAWL
set -euo pipefail
# shellcheck source=tests/cli/expect.sh
source "$PAWL_SOURCE_DIR/tests/cli/expect.sh"
stages=$PAWL_SOURCE_DIR/tests/match3/classic

cp "$stages/stage_06.json" good.json
# A cross build has no assets, among which the sprites would be found.
if [[ -n ${MESON_EXE_WRAPPER:-} ]]; then
  mkdir sprites
  grep -oE 'sprites/[a-z_]+\.png' good.json | xargs touch
fi
head -c 200 good.json >cut.json
sed 's/"moves": [0-9]*/"moves": 0/' good.json >zero.json
truncate -s 17M huge.json

expect 0 'stage_25.json: ok' stage check "$stages"/*.json
expect 0 '^\{"file":"good.json","ok":true,"issues":\[\]\}$' stage check --json good.json
expect 1 '^cut.json: line [0-9]+, column [0-9]+: error: .*cut short' stage check good.json cut.json
expect 1 '"ok":false.*"severity":"error","path":"\$.moves"' stage check --json zero.json
expect 1 '^huge.json: .*16 MiB' stage check huge.json
expect 2 '^absent.json: .*No such file' stage check zero.json absent.json
expect 2 'expected FILE' stage check

turn='"board":[[1,1,2,1]],"from":[0,3],"to":[0,2]'
result='"accepted":true,"board":[[3,4,5,2]],"collected":{"1":3},"blockersBroken":0,"shuffled":true'
echo "{\"id\":\"a\",$turn,\"refill\":[3,4,5]}" >bare.jsonl
expect 0 '"id":"a"' stage turns --json bare.jsonl
grep -qF "$result" out
echo "{$turn,\"refill\":[3,4,5],\"expect\":{$result}}" >right.jsonl
expect 0 '1 as expected, 0 not' stage turns right.jsonl
echo "{$turn,\"refill\":[3,4,6],\"expect\":{$result}}" | cat right.jsonl - >wrong.jsonl
expect 1 'line 2: \$.expect.board\[0\]\[2\]: error: expected 5, but the rules give 6' stage turns wrong.jsonl
echo "{$turn,\"refill\":[3]}" >short.jsonl
expect 1 'line 1: \$.refill: error: the turn takes 3, but the list has 1' stage turns short.jsonl
echo '{"board":[[1,101]],"from":[0,1],"to":[65536,0]}' >far.jsonl
expect 0 '"accepted":false' stage turns --json far.jsonl
echo '{"board":[[1,2],[3]],"from":[0,0],"to":[0,1]}' >ragged.jsonl
expect 1 '\$.board\[1\]: error: this row has 1 cells' stage turns ragged.jsonl

keys='"bot":"random","games":300,"wins":[0-9]+,"winRate":[0-9.]+,"ci95":\[[0-9.]+,[0-9.]+\],"meanCollected":[0-9.]+,"turns":[0-9]+'
expect 0 "$keys" stage rate --json --bot random --games 300 --threads 1 good.json
mv out alone
expect 0 "$keys" stage rate --json --bot random --games 300 --threads 3 --html report.html good.json
cmp out alone
grep -q '<h2>1. Morning Market</h2>' report.html
expect 1 'good.json: the greedy bot wins [0-9.]+% of 20 games' stage rate --games 20 zero.json good.json
expect 2 'good.json: it would overwrite a file that is not an HTML page' stage rate --html good.json zero.json
expect 2 'random, greedy or search' stage rate --bot clever good.json
expect 2 '--games takes a whole number' stage rate --games 0 good.json

expect 0 '"moves":[0-9]+,"winRate":0\.[45]' stage tune --json --win-rate 50% --games 300 -o tuned.json good.json
moves=$(grep -oE '"moves":[0-9]+' out)
sed "s/\"moves\": [0-9]*/${moves/:/: }/" good.json | cmp - tuned.json
expect 2 'such as 0.6 or 60%' stage tune --win-rate 60 good.json

expect 0 '^(Won|Lost) after [0-9]+ of [0-9]+ moves' stage play --seed 3 --record game.replay good.json
test -s game.replay

cp "$PAWL_SOURCE_DIR/docs/examples/every_element.json" modern.json
expect 0 'modern.json: ok' stage check modern.json
expect 0 '^Score [0-9]+, stars [0-3]' stage play --skill casual modern.json
expect 0 'short of coconut' stage rate --skill careless --games 50 modern.json
expect 2 'careless, casual, good, expert or 1 to 100' stage rate --skill 101 modern.json
expect 0 '"stars":\[[0-9]+,[0-9]+,[0-9]+\]' stage tune --json --win-rate 50% --games 100 -o tuned.json modern.json
stars=$(jq -c .stars out)
test "$(jq -c .stars tuned.json)" = "$stars"
jq '.objectives[2].target = 3' modern.json >hopeless.json
expect 1 'cannot be won: it wants 3 coconut, but at most 2' stage check hopeless.json
jq '.moves = 1' modern.json | jq 'del(.objectives[2])' >hard.json
expect 0 'warning: the greedy bot wins none' stage check hard.json

crate='{"name":"crate","layer":"tile","hits":2,"damagedBy":["effect"],"map":["..x"]}'
turn="\"elements\":[$crate],\"board\":[[101,1,0]],\"from\":[0,0],\"to\":[0,0],\"refill\":[2,3]"
result='"board":[[2,3,0]],"score":60,"elements":{"crate":["..1"]}'
echo "{\"rules\":\"modern\",$turn,\"expect\":{$result}}" >modern.jsonl
expect 0 '1 as expected' stage turns modern.jsonl
echo "{\"rules\":{\"tapToFire\":true},$turn,\"expect\":{$result}}" >switch.jsonl
expect 1 'expect.score: error: expected 60, but the rules give 10' stage turns switch.jsonl

if [[ -n ${PAWL_REFERENCE_DIR:-} ]]; then
  expect 0 '500 played, 500 as expected' stage turns "$PAWL_REFERENCE_DIR/match3/turns.jsonl"
  expect 0 ': ok' stage check "$PAWL_REFERENCE_DIR"/match3/stages/*.json
  test "$(grep -c ': ok' out)" = "$(grep -vc 'not found' out)"
fi
