#!/usr/bin/env bash
# level convert, and the example map. Usage: convert_test.sh PAWL
set -euo pipefail
# shellcheck source=tests/cli/expect.sh
source "$PAWL_SOURCE_DIR/tests/cli/expect.sh"

first=$PAWL_SOURCE_DIR/docs/examples/first-map/maps/first.map

# Usage: result_of FILE
result_of() {
  "$pawl" level play --json "$1" | jq -ce 'select(.outcome == "complete") | del(.file)'
}

expect 0 '"completable":true' level check --json "$first"
jq -e '.issues == []' out
grep -v '^"target" ' "$first" >shut.map
"$pawl" level check --json shut.map >out || true
jq -e '.completable != true' out
expect 0 '"ok":true' level map --json "$first" -o plan.svg

# A map plays the same as JSON, and as the map that is written from that.
expect 0 '"output":"first.json","format":"json"' level convert --json "$first" -o first.json
jq -e '.version == 2' first.json
expect 0 'written as map' level convert first.json -o again.map
wanted=$(result_of "$first")
[[ $(result_of first.json) == "$wanted" ]]
[[ $(result_of again.map) == "$wanted" ]]

# So does a JSON level, there and back, but by the rules of version 2, which every map has.
abbey=$PAWL_SOURCE_DIR/tests/stored/shooter-levels-1/01.json
expect 0 'written as map' level convert "$abbey" -o abbey.map
expect 0 'written as json' level convert abbey.map -o abbey.json
jq '.version = 2' "$abbey" >newer.json
wanted=$(result_of newer.json)
[[ $(result_of abbey.json) == "$wanted" ]]

# It replaces only what it could have written.
expect 0 'written' level convert first.json -o again.map
expect 0 'written' level convert again.map -o abbey.json
cp "$first" drawn.map
expect 2 'a map that this command wrote' level convert first.json -o drawn.map
cmp "$first" drawn.map
echo '{"volume": 3}' >settings.json
expect 2 'a JSON level' level convert drawn.map -o settings.json
expect 2 'first.json' level convert first.json -o first.json
expect 2 'is required' level convert first.json
expect 2 'missing.json' level convert missing.json -o new.map

"$pawl" level convert drawn.map -o /dev/stdout 2>/dev/null | jq -e '.brushes | length == 13'

printf '{\n"classname" "worldspawn"\n{\n( 0 0 oops\n' >broken.map
expect 1 'broken.map: line 4' level convert broken.map -o broken.json
[[ ! -e broken.json ]]
jq '.entities[0].spawnflags = 1' first.json >clash.json
expect 1 'line [0-9]+: .*spawnflags cannot be written' level convert clash.json -o clash.map
