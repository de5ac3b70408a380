#!/usr/bin/env bash
# A second match-3 game's tool, installed with sprites of its own. Usage: stages_test.sh ORCHARD
set -euo pipefail
# shellcheck source=tests/cli/expect.sh
source "$PAWL_SOURCE_DIR/tests/cli/expect.sh"

mkdir -p bin share/orchard/assets
pawl=$(install_in bin "$1")
jq '.tiles[].file = "pear.png"' "$PAWL_SOURCE_DIR/tests/match3/classic/stage_01.json" >stage.json
expect 0 '"pear.png\\" is not found' stage check --json stage.json
touch share/orchard/assets/pear.png
expect 0 '"issues":\[\]' stage check --json stage.json
expect 0 '^(Won|Lost) after' stage play stage.json --record game.replay
expect 0 '^game.replay: ok' replay verify game.replay
expect 2 '^orchard(.js|.exe)? stage tune: --win-rate is required' stage tune stage.json
