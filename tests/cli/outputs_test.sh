#!/usr/bin/env bash
# No output of the content tool loses a file. Usage: outputs_test.sh PAWL
set -euo pipefail
# shellcheck source=tests/cli/expect.sh
source "$PAWL_SOURCE_DIR/tests/cli/expect.sh"

cp "$PAWL_SOURCE_DIR/tests/match3/classic/stage_06.json" stage.json
cat >level.json <<'JSON'
{"brushes": [{"at": [0, -0.5, -5], "size": [6, 1, 14]}], "lights": [{"range": 9}], "entities": [
  {"type": "player_spawn"}, {"type": "exit", "at": [0, 1, -10]}]}
JSON
"$pawl" level play level.json --record input.replay >/dev/null

declare -A commands=(
  [map]='level map level.json -o'
  [level]='level play level.json --record'
  [stage]='stage play stage.json --record'
  [rate]='stage rate --games 5 stage.json --html'
  [tune]='stage tune --games 50 --win-rate 50% stage.json -o'
  [trim]='replay trim input.replay --steps 3 -o'
)
cp level.json other.json
ln -s other.json link
for name in "${!commands[@]}"; do
  read -ra command <<<"${commands[$name]}"
  for target in other.json link; do
    expect 2 "$target: it would overwrite a file that is not" "${command[@]}" "$target"
    cmp level.json other.json
  done
  expect 2 'Is a directory' "${command[@]}" .

  # It replaces its own type, unless that is read-only.
  "$pawl" "${command[@]}" "$name.out" >/dev/null
  "$pawl" "${command[@]}" "$name.out" >/dev/null
  chmod a-w "$name.out"
  expect 2 'read-only' "${command[@]}" "$name.out"

  # A stream gets the output and nothing else, after what it had.
  echo earlier >log
  "$pawl" "${command[@]}" /dev/stdout >>log 2>/dev/null
  cat <(echo earlier) "$name.out" | cmp - log
  "$pawl" "${command[@]}" /dev/stdout 2>/dev/null | cmp - "$name.out"
  expect 2 'No space left' "${command[@]}" /dev/full
done

cp stage.json in_place.json
expect 0 budget stage tune --games 50 --win-rate 50% in_place.json -o in_place.json
cmp in_place.json tune.out

# The warning shows that the stage has been read, and the games take far longer than an edit.
jq '.movez = 1' stage.json >edited.json
"$pawl" stage tune --games 20000 --threads 1 --win-rate 50% edited.json -o edited.json 2>&1 | {
  read -r
  echo >>edited.json
  cat >out
} || true
grep -q 'edited while' out
jq '.movez = 1' stage.json | cat - <(echo) | cmp - edited.json

# A chain of relays that is too long is cut while playing.
jq '.entities += [range(1100) | {type: "trigger", name: "t\(.)", target: "t\((. + 1) % 1100)",
  size: [1, 1, 1], at: [(if . == 0 then 0 else 2 end), 1, 0]}]' level.json >chain.json
echo '{"steps":3}' >stand.jsonl
expect 0 '^chain.json: warning: a chain of relays was cut' level play chain.json --inputs stand.jsonl
expect 0 '"refusals":[1-9],"refusal":"a chain of relays' level play chain.json --inputs stand.jsonl --json
expect 0 '"refusals":0}' level play level.json --inputs stand.jsonl --json

# The trace fills the pipe, so the play cannot end before the signal comes.
echo '{"steps":100000}' >wait.jsonl
mkfifo trace
for signal in INT TERM HUP PIPE KILL; do
  env --default-signal "$pawl" level play level.json --inputs wait.jsonl --trace --record "$signal.replay" >trace &
  {
    head -n 1500 >seen
    kill -s "$signal" $!
    cat >>seen
  } <trace
  status=0
  wait $! || status=$?
  ((status == 128 + $(kill -l "$signal")))
  expect 0 '"ok":true' replay verify --json "$signal.replay"
  last=$(grep -oE '^step [0-9]+ ' seen | tail -n 1 | cut -d' ' -f2)
  lost=$((last - $(jq .steps out)))
  if [[ $signal == KILL ]]; then ((lost <= 600)); else ((lost == 0)); fi
done
