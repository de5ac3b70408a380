#!/usr/bin/env bash
# Runs the replay commands as a user would. Usage: replay_test.sh PAWL PLANT
set -euo pipefail
runs=$PAWL_SOURCE_DIR/tests/determinism
# shellcheck source=tests/cli/expect.sh
source "$PAWL_SOURCE_DIR/tests/cli/expect.sh"
plant=$(runnable "$2")

# A replay needs no other file.
cp "$runs/content/works.json" "$PAWL_SOURCE_DIR/tests/match3/classic/stage_06.json" .
echo '{"steps": 400, "move": [0, 1], "look": [0.01, 0], "hold": ["fire"]}' >circle.jsonl
expect 0 '"steps":' level play --json works.json --inputs circle.jsonl --seed 5 --record level.replay
played=$(jq -c '[.steps, .hash]' out)
expect 0 . stage play stage_06.json --seed 1 --record one.replay
expect 0 . stage play stage_06.json --seed 2 --record two.replay
rm works.json stage_06.json
expect 0 '^\{"file":"level.replay","ok":true' replay verify --json level.replay
[[ $(jq -c '[.steps, .hash]' out) == "$played" ]]
expect 0 '^two.replay: ok, [0-9]+ steps, hash [0-9a-f]{16}$' replay verify one.replay two.replay

"$plant" "$runs"
expect 1 '^flipped.replay: diverges at step 100$' replay verify plain.replay flipped.replay
expect 1 '"ok":false.*"step":100,"field":"player\[0\].pitch".*"recorded":"1.4[0-9]*e-45","played":"0"' \
  replay verify --json flipped.replay
expect 0 'simulation versions differ' replay verify newer.replay
expect 1 '^foreign.replay: error: this is a replay of "croquet"' replay verify foreign.replay

expect 0 'are the same run: 400 steps' replay diff plain.replay plain.replay
expect 1 'part at step 50$' replay diff plain.replay swerved.replay
expect 1 '"ok":false.*"step":50,"field":"[^"]*look.x".*"a":"0","b":"0.5"' \
  replay diff --json plain.replay swerved.replay
expect 1 '"step":0,"field":"[^"]*random' replay diff --json one.replay two.replay
expect 1 '"step":0,"field":"game".*"a":"match3","b":"shooter"' replay diff --json one.replay plain.replay

expect 0 '^start.replay: the first 77 of 400 steps' replay trim swerved.replay --steps 77 -o start.replay
expect 0 'ok, 77 steps' replay verify start.replay
expect 1 '"step":78,"field":"steps"' replay diff --json start.replay swerved.replay
expect 1 'diverges here at step 100' replay trim flipped.replay --steps 200 -o never.replay
expect 2 'would overwrite' replay trim plain.replay --steps 1 -o ./plain.replay
[[ ! -e never.replay ]]

cp "$PAWL_SOURCE_DIR/tests/core/fixtures/yard-format-2-streamed.replay" torn.replay
expect 1 '"steps":300,.*"droppedBytes":[1-9]' replay verify --json torn.replay

: >empty.replay
head -c 900 plain.replay >cut.replay
sed 's/The Works/The Forks/' plain.replay >changed.replay
tr -d '\r' <plain.replay >text.replay
truncate -s 17M huge.replay
expect 1 '^empty.replay: error: the file is empty' replay verify empty.replay
expect 1 '"ok":false.*cut short' replay verify --json cut.replay
expect 1 '^changed.replay: error: .*checksum' replay verify changed.replay
expect 1 'copied as text' replay verify text.replay
expect 1 '16 MiB' replay verify huge.replay
expect 1 '^circle.jsonl: error: this is not a Pawl replay' replay diff plain.replay circle.jsonl
expect 2 '^absent.replay: .*No such file' replay verify cut.replay absent.replay
expect 2 'expected A B' replay diff plain.replay
