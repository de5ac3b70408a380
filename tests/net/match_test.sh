#!/usr/bin/env bash
# Real processes end on one hash. Usage: match_test.sh PAWL PROXY STARTER_TOOL
set -euo pipefail
proxy=$(realpath "$2") starter=$(realpath "$3")
# shellcheck source=tests/net/processes.sh
source "$PAWL_SOURCE_DIR/tests/net/processes.sh"

# Usage: weave STEPS. Input that changes every few steps, so that guesses of it are wrong.
weave() {
  jq -nc --argjson steps "$1" 'range(40) | {steps: $steps, move: [. % 3 - 1, 1], look: [0.02 * (. % 2), 0]}'
}
weave 5 >a.jsonl
weave 7 >b.jsonl

echo 'Two joiners through lossy links, one over WebSocket, and a spectator'
start_host "$pawl" "$PAWL_SOURCE_DIR/docs/examples/room.json" --players 4 --steps 150 --inputs a.jsonl \
  --record match.replay
join_through "$proxy" 1 10 100 ada --inputs b.jsonl --name Ada
join_through "$proxy" 2 10 40 bo --inputs a.jsonl --delay 2
start watcher "$pawl" net join "127.0.0.1:$port" --code "$code" --json --spectate
start web "$pawl" net join "ws://127.0.0.1:$port/any/path" --code "${code,,}" --json --inputs b.jsonl
expect_agreement 150 host ada bo web watcher
expect_losses ada
expect_losses bo
jq -e '.rollbacks > 0' ada.out >/dev/null || fail 'nothing was rolled back'
grep -q 'Ada joined' host.err || fail 'the host did not say who joined'
expect 0 "ok, 150 steps, hash $(jq -r .hash host.out)" replay verify match.replay

echo "Another game's tool plays its own levels, by its pilot"
first_code=$code
start_host "$starter" "$PAWL_SOURCE_DIR/docs/examples/platformer/assets/levels/islands.json" \
  --players 2 --steps 30
[[ $code != "$first_code" ]] || fail 'two hosts had one code'
start guest "$starter" net join "127.0.0.1:$port" --code "$code" --json
expect_agreement 30 host guest
