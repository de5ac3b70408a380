#!/usr/bin/env bash
# Proves the version 1 campaign and the benchmark's level, and has the bot win the former.
# Usage: whole_levels_test.sh PAWL MAKE_SCENE
set -euo pipefail
make_scene=$(realpath "$2")
# shellcheck source=tests/cli/expect.sh
source "$PAWL_SOURCE_DIR/tests/cli/expect.sh"

for level in "$PAWL_SOURCE_DIR"/tests/stored/shooter-levels-1/*.json; do
  expect 0 '"completable":true' level check --json "$level"
  jq -e 'all(.issues[]; .message | test("cannot be reached|bypassed|get stuck|fall out") | not)' out
  expect 0 '"outcome":"complete"' level play --json "$level" --record run
  jq -e '.kills > 10' out
  expect 0 '"ok":true' replay verify --json run
done

"$make_scene" keep 1
expect 0 '"completable":true' level check --json keep/keep.json
