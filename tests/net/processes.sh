#!/usr/bin/env bash
# Sourced by tests that run hosts and joiners, all on 127.0.0.1. Their first argument is the program.
# shellcheck source=tests/cli/expect.sh
source "$PAWL_SOURCE_DIR/tests/cli/expect.sh"
declare -A pids=()
trap 'kill "${pids[@]}" 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT

fail() {
  echo "$1"
  tail -n 20 ./*.out ./*.err
  exit 1
}

# Usage: start NAME COMMAND...; what it prints goes to NAME.out and NAME.err.
start() {
  local name=$1
  shift
  : >"$name.out" && : >"$name.err"
  # Without --foreground a signal comes twice, and then SIGCONT, which can hang a leak check at exit.
  # setsid gives it a process group, for tests that freeze it.
  setsid timeout --foreground 100 "$@" >>"$name.out" 2>>"$name.err" &
  pids[$name]=$!
}

# Usage: await NAME PATTERN; leaves the match in BASH_REMATCH.
await() {
  until [[ $(<"$1.out")$(<"$1.err") =~ $2 ]]; do
    kill -0 "${pids[$1]}" 2>/dev/null || [[ $(<"$1.out")$(<"$1.err") =~ $2 ]] || fail "$1 ended without /$2/"
    sleep 0.05
  done
}

# Usage: finish NAME [STATUS]
finish() {
  local status=0
  wait "${pids[$1]}" || status=$?
  unset "pids[$1]"
  ((status == ${2:-0})) || fail "$1 ended with status $status"
}

stop() {
  kill -HUP "${pids[$1]}"
  wait "${pids[$1]}" || true
  unset "pids[$1]"
}

# Usage: start_host PROGRAM FILE OPTION...; sets `port` and `code`.
# shellcheck disable=SC2034
start_host() {
  start host "$1" net host "${@:2}" --bind 127.0.0.1 --port 0 --json
  await host 'hosting on 127.0.0.1:([0-9]+) with the code ([A-Za-z0-9-]+)'
  port=${BASH_REMATCH[1]} code=${BASH_REMATCH[2]}
}

# Usage: join_through PROXY SEED LOSS_PERCENT ROUND_TRIP_MS NAME OPTION...
join_through() {
  start "$5-proxy" "$1" "$port" "$2" "$3" "$4"
  await "$5-proxy" 'port ([0-9]+)'
  start "$5" "$pawl" net join "127.0.0.1:${BASH_REMATCH[1]}" --code "$code" --json "${@:6}"
}

expect_losses() {
  stop "$1-proxy"
  grep -qE 'passed [1-9][0-9]* lost [1-9]' "$1-proxy.out" || fail "the proxy of $1 lost nothing"
}

# Usage: expect_agreement STEPS NAME...
expect_agreement() {
  local name
  for name in "${@:2}"; do finish "$name"; done
  for name in "${@:2}"; do cat "$name.out"; done >results
  jq -se --argjson steps "$1" --argjson count $(($# - 1)) '
    length == $count and (map(.hash) | unique | length == 1 and (.[0] | test("^[0-9a-f]{16}$")))
    and all(.steps == $steps and .desyncs == 0 and .bytesSent > 0)' results >/dev/null ||
    fail 'they do not agree'
}
