#!/usr/bin/env bash
# What the checking commands say of slips, versions and lines. Usage: check_test.sh PAWL
set -euo pipefail
# shellcheck source=tests/cli/expect.sh
source "$PAWL_SOURCE_DIR/tests/cli/expect.sh"

# Usage: expect_issue FILE_TYPE FILE STATUS PATH PATTERN; the issue's line holds the path's last key.
expect_issue() {
  expect "$3" '"issues"' "$1" check --json "$2"
  local line key=${4##*.}
  line=$(jq -e --arg path "$4" --arg pattern "$5" \
    'first(.issues[] | select(.path == $path and (.message | test($pattern)))).line' out)
  sed -n "${line}p" "$2" | grep -F "\"$key\""
  expect "$3" "^$2: line $line: " "$1" check "$2"
}

room=$PAWL_SOURCE_DIR/docs/examples/room.json
jq '.materials.wall.albedo = "brik.png" | .next = "two" | .version = 1' "$room" >level.json
expect_issue level level.json 0 '$.materials.wall.albedo' 'brik.png.* not found'
expect_issue level level.json 0 '$.next' 'not found'
touch brik.png two.json
expect 0 '"ok":true' level check --json level.json
jq -e 'all(.issues[]; .message | test("not found|no music named") | not)' out

jq '.version = 3' "$room" >newer.json
expect_issue level newer.json 1 '$.version' 'level has format version 3'
echo '{"steps": 1, "version": 2}' >newer.jsonl
expect 1 'line 1: .*script has format version 2' level play "$room" --inputs newer.jsonl
echo '{"version": 3}' >newer.jsonl
expect 1 'line 1: .*worked turn has format version 3' stage turns newer.jsonl

stage=$PAWL_SOURCE_DIR/tests/match3/classic/stage_09.json
jq '.version = 3' "$stage" >newer.json
expect_issue stage newer.json 1 '$.version' 'stage has format version 3'
jq '.tiles[0].file = "cake.png" | .blockerTypes[0].hp = 3' "$stage" >stage.json
expect_issue stage stage.json 0 '$.blockerTypes[0].hp' 'no effect'
expect_issue stage stage.json 0 '$.tiles[0].file' 'not found'
jq '.tileMap[0][0:2] = [-2, -1] | .tileMap[1][0] = -1' "$stage" >stage.json
expect 1 'line [0-9]+: \$.tileMap\[0\]\[0\]: error: .*cannot be won' stage check stage.json
expect 0 '^Lost' stage play stage.json
expect 1 'beside the blocker at row 0, column 0' stage tune stage.json --win-rate 0.5

# The games' own content is clean. Without the renderer its pictures are not built.
own='.issues[] | select(.message | test("not found|no music named") | not)'
apps=$(dirname "$pawl")/..
if [[ -f $apps/shooter/assets/textures/oak_orm.jpg && -f $apps/match3/assets/sprites/pho.png ]]; then
  own='.issues[]'
  jq '.music = "polka"' "$room" >level.json
  expect_issue level level.json 0 '$.music' 'no music named'
fi
expect 0 '"ok":true' stage check --json "$PAWL_SOURCE_DIR"/apps/match3/assets/stages/*.json
jq -se "[.[] | $own] == []" out
expect 0 '"ok":true' level check --json "$PAWL_SOURCE_DIR"/tests/stored/shooter-levels-1/01.json
jq -se "[.[] | $own] == []" out

# The third-party stages come without their pictures.
if [[ -n ${PAWL_REFERENCE_DIR:-} ]]; then
  expect 0 '"ok":true' stage check --json "$PAWL_REFERENCE_DIR"/match3/stages/*.json
  jq -se 'all(.[].issues[]; .message | test("not found"))' out
fi
