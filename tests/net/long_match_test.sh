#!/usr/bin/env bash
# Bots play real levels over bad links. Usage: long_match_test.sh PAWL PROXY
set -euo pipefail
proxy=$(realpath "$2")
# shellcheck source=tests/net/processes.sh
source "$PAWL_SOURCE_DIR/tests/net/processes.sh"

echo 'Three bots at 150 ms and 10% loss, of which one freezes, and a fourth that joins late'
start_host "$pawl" "$PAWL_SOURCE_DIR/tests/stored/shooter-levels-1/01.json" --players 3 --steps 900 \
  --record match.replay
join_through "$proxy" 1 10 150 ada --name Ada
join_through "$proxy" 2 10 150 bo --name Bo
await host 'Ada joined'
await host 'Bo joined'
sleep 4
# `timeout` leads a process group of its own.
kill -STOP -- "-${pids[bo]}"
start late "$pawl" net join "ws://127.0.0.1:$port" --code "$code" --json
sleep 5
kill -CONT -- "-${pids[bo]}"
expect_agreement 900 host ada bo late
expect_losses ada
expect_losses bo
expect 0 "ok, 900 steps, hash $(jq -r .hash host.out)" replay verify match.replay

map=$PAWL_REFERENCE_DIR/maps/librequake/lq_e1m1.map
if [[ -n $PAWL_REFERENCE_DIR && -f $map ]]; then
  echo 'A map of 2.5 MB'
  echo '{"steps": 60, "move": [0, 1]}' >walk.jsonl
  start_host "$pawl" "$map" --players 3 --steps 60 --inputs walk.jsonl
  join_through "$proxy" 3 2 20 udp --inputs walk.jsonl
  start web "$pawl" net join "ws://127.0.0.1:$port" --code "$code" --json --inputs walk.jsonl
  expect_agreement 60 host udp web
fi
