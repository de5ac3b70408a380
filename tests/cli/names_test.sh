#!/usr/bin/env bash
# Names and bytes pass through the tool unchanged, on every system. Usage: names_test.sh PAWL
set -euo pipefail
# shellcheck source=tests/cli/expect.sh
source "$PAWL_SOURCE_DIR/tests/cli/expect.sh"

folder='Phở 存档'
mkdir "$folder"
cp "$PAWL_SOURCE_DIR/tests/match3/classic/stage_06.json" "$folder/màn.json"
expect 0 "^$folder/màn.json: ok .*\)\$" stage check "$folder/màn.json"
for seed in 1 2; do
  expect 0 '^(Won|Lost)' stage play --seed $seed --record "$folder/ván.replay" "$folder/màn.json"
  cp "$folder/ván.replay" $seed.replay
done
expect 1 'part at step' replay diff 1.replay 2.replay
[[ $(ls -A "$folder") == $'màn.json\nván.replay' ]]

"$pawl" stage play --seed 2 --record /dev/stdout "$folder/màn.json" 2>/dev/null | cmp - 2.replay
# Under Node.js, Emscripten seeks in whatever it opens.
if [[ $1 != *.js ]]; then
  # shellcheck disable=SC2002 # it is to be a pipe
  cat 2.replay | expect 0 ': ok' replay verify /dev/stdin
fi

# There, programs expand wildcards themselves.
if [[ $1 == *.exe ]]; then
  expect 0 'màn.json: ok' stage check "$folder\\*.json"
fi
