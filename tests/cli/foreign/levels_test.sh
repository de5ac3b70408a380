#!/usr/bin/env bash
# The starter game's tool, on levels and replays of its own. Usage: levels_test.sh ITS_TOOL PAWL
set -euo pipefail
# shellcheck source=tests/cli/expect.sh
source "$PAWL_SOURCE_DIR/tests/cli/expect.sh"
ours=$(runnable "$2")

# Only this game's jump gets up the ledge.
cat >ledge.json <<'END'
{"brushes": [{"at": [0, -0.5, 0], "size": [8, 1, 20]}, {"at": [0, 0.85, 7], "size": [8, 1.7, 6]}],
 "entities": [{"type": "player_spawn"}, {"type": "collectible", "what": "coin", "at": [0, 0.5, 2]},
              {"type": "exit", "at": [0, 2.7, 8]}]}
END
echo '{"steps": 30, "hold": ["dash"]}' >dash.jsonl

expect 0 '^ledge.json: completable in [0-9.]+ s without actors' level check ledge.json
sed 's/collectible/monster/' ledge.json >strange.json
expect 1 'monster.*unknown|unknown.*monster' level check strange.json
expect 0 '^strange.json: ok' level check strange.json --allow-kind monster
expect 0 '"ok":true' level map --json ledge.json -o ledge.svg
grep -q collectible ledge.svg

expect 0 '^ledge.json: complete after [0-9]+ steps; hash [0-9a-f]{16}$' \
  level play ledge.json --no-actors --expect complete --record pilot.replay
expect 0 '"outcome":"playing","steps":30,"hash":"[0-9a-f]+","actors":0,"refusals":0\}' \
  level play --json ledge.json --inputs dash.jsonl --record dash.replay
expect 1 '^ledge.json: error: the outcome is "playing", but "complete" was expected' \
  level play ledge.json --inputs dash.jsonl --expect complete
jq '.version = 2 | .entities[2].difficulties = ["normal"] |
  .entities += [{type: "exit", at: [0, 1, -8], difficulties: ["hard"]}]' ledge.json >other_way.json
expect 0 '^other_way.json: complete' level play other_way.json --difficulty hard --expect complete
expect 2 'takes complete, dead, playing or stuck, not "won"' level play ledge.json --expect won
expect 0 '^pilot.replay: ok' replay verify pilot.replay dash.replay
expect 0 'the first 9 of 30 steps' replay trim dash.replay --steps 9 -o start.replay
echo '{"steps": 9, "hold": ["dash"]}
{"steps": 21, "hold": ["jump"]}' >jump.jsonl
expect 0 playing level play ledge.json --inputs jump.jsonl --record jump.replay
expect 1 '"step":10,"field":"[a-z_]+\[0\][^"]*","fieldStep":10,"a":"[^"]+","b":"[^"]+"\}' \
  replay diff --json dash.replay jump.replay

# Its assets are found wherever it is installed or built.
jq '.entities[1].model = "gem.obj"' ledge.json >gem.json
for layout in bin:share/platformer/assets bin:share/pawl/platformer game:game/assets \
  build:assets build/src:assets; do
  rm -rf tree
  mkdir -p "tree/${layout%:*}"
  pawl=$(install_in "tree/${layout%:*}" "$1")
  expect 0 '"gem.obj" is not found' level check gem.json
  mkdir -p "tree/${layout#*:}/levels"
  touch "tree/${layout#*:}/levels/gem.obj"
  expect 0 '^gem.json: ok' level check gem.json
  if grep gem.obj out; then
    echo "not found with $layout" && exit 1
  fi
done

pawl=$ours
expect 1 'collectible' level check ledge.json
expect 1 '"step":10,"field":"input\[0\].held".*"simulated":false' replay diff --json dash.replay jump.replay
