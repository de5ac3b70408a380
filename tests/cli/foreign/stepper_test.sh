#!/usr/bin/env bash
# The replays of a game with a stepper of its own, in its tool and in ours.
# Usage: stepper_test.sh COUNTER PAWL
set -euo pipefail
# shellcheck source=tests/cli/expect.sh
source "$PAWL_SOURCE_DIR/tests/cli/expect.sh"
ours=$(runnable "$2")

"$pawl" sum record plain.replay
"$pawl" sum record larger.replay --larger 50
"$pawl" sum record on_keyframe.replay --larger 300
"$pawl" sum record faulty.replay --faulty 120

# Its own tool.
expect 2 '^counter(.js|.exe)?: "level check" is not a command' level check room.json
expect 2 '^counter(.js|.exe)? sum record: expected OUT' sum record
expect 0 '^plain.replay: ok, 400 steps' replay verify plain.replay
expect 1 "run 'counter(.js|.exe)? replay trim --steps 120'" replay verify faulty.replay
expect 1 '"step":50,"field":"sum\[0\].total","fieldStep":50,"a":"50","b":"56"\}' \
  replay diff --json plain.replay larger.replay
expect 0 'the first 60 of 400 steps' replay trim plain.replay --steps 60 -o start.replay
expect 1 'replay of "match3".*this program knows counter$' \
  replay verify "$PAWL_SOURCE_DIR/tests/stored/match3-1.replay"
expect 0 'are the same run' replay diff "$PAWL_SOURCE_DIR"/tests/stored/match3-1.replay{,}

# Ours, which has none of its code.
pawl=$ours
expect 0 'are the same run: 400 steps' replay diff plain.replay plain.replay
expect 0 'compared as recorded, since this program cannot play "counter"' replay diff plain.replay{,}
expect 1 '"step":50,"field":"input\[0\].amount","fieldStep":50,"a":"1","b":"7","simulated":false' \
  replay diff --json plain.replay larger.replay
expect 1 '"step":300,"field":"sum\[0\].total","fieldStep":300,"a":"300","b":"306"' \
  replay diff --json plain.replay on_keyframe.replay
expect 1 '"step":120,"field":"sum\[0\].total","fieldStep":300,"a":"300","b":"301"' \
  replay diff --json plain.replay faulty.replay
expect 1 "values of step 120 itself, run 'replay diff' with that game's own tool" \
  replay diff plain.replay faulty.replay
expect 1 '"step":61,"field":"steps"' replay diff --json start.replay plain.replay
expect 1 '"field":"game".*"a":"counter","b":"match3"' \
  replay diff --json plain.replay "$PAWL_SOURCE_DIR/tests/stored/match3-1.replay"
expect 1 "only that game's own tool can play; this program knows match3 and shooter" \
  replay verify plain.replay
expect 1 "only that game's own tool" replay trim plain.replay --steps 1 -o never.replay
