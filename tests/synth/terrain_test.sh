#!/usr/bin/env bash
# What the terrain painter makes, and says of its source. Usage: terrain_test.sh PAINT_TERRAIN
set -euo pipefail
# shellcheck source=tests/cli/expect.sh
source "$PAWL_SOURCE_DIR/tests/cli/expect.sh"

content=$PAWL_SOURCE_DIR/tests/determinism/content
"$pawl" "$content/dunes_recipe.json" dunes.png
cmp dunes.png "$content/dunes.png"
echo '{"size": [9, 2, 9], "columns": 3, "height": 5}' >recipe.json
expect 0 '9 samples are above or below it' recipe.json high.png
echo '{"size": [90, 2, 90], "shapes": [{}]}' >recipe.json
expect 1 'shapes\[0\].points: .*at least one point' recipe.json wrong.png
test ! -e wrong.png
