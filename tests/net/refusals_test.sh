#!/usr/bin/env bash
# What `net host` and `net join` refuse. Usage: refusals_test.sh PAWL STARTER_TOOL
set -euo pipefail
starter=$(realpath "$2")
# shellcheck source=tests/net/processes.sh
source "$PAWL_SOURCE_DIR/tests/net/processes.sh"
room=$PAWL_SOURCE_DIR/docs/examples/room.json
echo '{"steps": 1}' >still.jsonl
here=(--bind 127.0.0.1 --port 0 --inputs still.jsonl)

expect 2 '--code is needed' net join 127.0.0.1
expect 2 'is no address: a port' net join 127.0.0.1:99999 --code X
expect 2 '--players' net host "$room" "${here[@]}" --players 9
expect 2 '--players' net host "$room" "${here[@]}" --players 3 --seats 2
expect 2 'give an IPv4 address' net host "$room" --bind 127.0.0 --port 0
expect 2 'absent.json' net host absent.json "${here[@]}"
jq '.materials.wall.albedo = "../../secret.png"' "$room" >climbs.json
expect 1 'materials.wall.albedo.*no file outside' net host climbs.json "${here[@]}"

start_host "$pawl" "$room" --code right --players 2 --inputs still.jsonl
expect 2 "port $port is in use" net host "$room" --bind 127.0.0.1 --port "$port"
pawl=$starter expect 1 'shooter.*platformer|platformer.*shooter' net join "127.0.0.1:$port" --code right

# Guesses count together, whatever carries them, and then even the right code must wait.
expect 1 'code is wrong' net join "127.0.0.1:$port" --code wrong
for ((guess = 0; guess < 20; guess++)); do
  expect 1 'code is wrong|too many' net join "ws://127.0.0.1:$port" --code "wrong$guess"
  if grep -q 'too many' out; then break; fi
done
expect 1 'too many' net join "127.0.0.1:$port" --code right --inputs still.jsonl
stop host

start_host "$pawl" "$room" --seats 2 --inputs still.jsonl
start guest "$pawl" net join "127.0.0.1:$port" --code "$code" --name Ada --inputs still.jsonl
await host 'Ada joined'
expect 1 'the game is full' net join "127.0.0.1:$port" --code "$code"
kill -STOP -- "-${pids[host]}"
expect 1 "nobody answers at 127.0.0.1:$port" net join "127.0.0.1:$port" --code "$code" --timeout 1
kill -CONT -- "-${pids[host]}"
stop host
finish guest 1
grep -q 'error: .*host' guest.err || fail 'the joiner was not told that the host left'
