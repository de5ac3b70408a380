#!/usr/bin/env bash
# What "pawl level check" says of levels in the shooter's vocabulary. Usage: verdicts_test.sh PAWL
set -euo pipefail
# shellcheck source=tests/cli/expect.sh
source "$PAWL_SOURCE_DIR/tests/cli/expect.sh"

# A hall 8 m wide with its floor at y = 0, from z = 10 to z = -30, over a cellar 9 m deep.
cat >hall.json <<'JSON'
{"lights": [{"at": [0, 5, 0], "range": 40}], "brushes": [
  {"at": [0, -4.5, -10], "size": [8, 9, 40]}, {"at": [0, -9.5, -10], "size": [8, 1, 40]},
  {"at": [0, 12.5, -10], "size": [8, 1, 40]},
  {"at": [-4.5, 1.5, -10], "size": [1, 21, 40]}, {"at": [4.5, 1.5, -10], "size": [1, 21, 40]},
  {"at": [0, 1.5, 10.5], "size": [8, 21, 1]}, {"at": [0, 1.5, -30.5], "size": [8, 21, 1]}],
 "entities": [{"type": "player_spawn", "at": [0, 0, 5]}, {"type": "exit", "at": [0, 1.25, -27]}]}
JSON

# Usage: vary NAME FILTER; writes NAME.json. The gap is 4 m wide, and its middle is at z = -6.
vary() {
  jq 'def gap: .brushes[0] = {at: [0, -4.5, 3], size: [8, 9, 14]} | .brushes += [{at: [0, -4.5, -19], size: [8, 9, 22]}];
    def ledge(height): .brushes += [{at: [0, height / 2, -20], size: [8, height, 20]}] | .entities[1].at[1] += height;
    def gate: .entities += [{type: "door", name: "gate", key: "red", at: [0, 6, -15], size: [8, 12, 0.5], travel: [0, 3, 0]}];
    def key(at): .entities += [{type: "key", color: "red", at: at}];
    '"$2" hall.json >"$1.json"
}

# Usage: verdict NAME COMPLETABLE [PATH PATTERN]; with a pattern, of the only issue at that path.
verdict() {
  local status=0
  [[ $2 != false ]] || status=1
  expect "$status" "\"completable\":$2" level check --json "$1.json"
  jq -e --arg path "${3:-}" --arg pattern "${4:-}" \
    'if $path == "" then .issues == [] else any(.issues[]; .path == $path and (.message | test($pattern))) end' \
    out >/dev/null || { cat out && exit 1; }
}

vary ledge 'ledge(3)'
verdict ledge null '$.entities[1]' 'too high: 3 m up.*only a rocket jump'
cat >blast.jsonl <<'JSON'
{"steps": 25, "slot": 3, "look": [0, -0.08]}
{"steps": 65, "move": [0, 1], "hold": ["sprint"]}
{"steps": 1, "move": [0, 1], "hold": ["sprint", "jump", "fire"]}
{"steps": 240, "move": [0, 1], "hold": ["sprint"]}
JSON
expect 0 '"outcome":"complete"' level play ledge.json --inputs blast.jsonl --json

vary wide '.brushes[0] = {at: [0, -4.5, 3], size: [8, 9, 14]} | .brushes += [{at: [0, -4.5, -22], size: [8, 9, 16]}]'
verdict wide null '$.entities[1]' 'the gap from .* is too wide.*only a rocket jump'

vary hole 'gap | .entities[1] = {type: "exit", at: [0, -4, -6], size: [8, 0.5, 4]}'
verdict hole true

vary leap 'gap | gate | key([1, 2.2, -6])'
verdict leap true '$.brushes' 'get stuck near \(.*, -9, -6\)'

vary pickup 'gate | .entities += [{type: "pickup", gives: "key", color: "red", at: [2, 1, 8]}]'
verdict pickup true
jq -e '.route[0] | .action == "take_key" and .entity == 3' out
expect 0 '"outcome":"complete"' level play pickup.json --json

vary painted 'gate | key([0, 1, -20]) | .entities += [{type: "pickup", gives: "armour", color: "red", at: [2, 1, 8]}]'
verdict painted false '$.entities[3]' 'lies behind its own door'

vary walled '.entities[0].at[0] = 4.6'
verdict walled false '$.entities[0]' 'cannot be completed: player_spawn .* is inside something solid'

vary lift 'ledge(5) | .entities += [{type: "lift", name: "hoist", at: [0, 0.1, -9], size: [2, 0.2, 2], travel: [0, 1, 0]}]'
verdict lift null '$.entities[2]' 'lift "hoist" stops 3.8 m short'

vary stiff 'gate | key([0, 1, 0]) | .entities[2].travel[1] = 0.8'
verdict stiff false '$.entities[2]' 'door "gate" opens too little'

vary narrow 'gate | key([0, 1, 0]) | .entities[2].size[0] = 5'
verdict narrow true '$.entities[2]' 'door "gate" can be bypassed'

# So many monsters in so many triggers must not crowd out the touch that ends the level.
# shellcheck disable=SC2016 # jq's variable
vary crowd '.entities[0].at[2] = -22 | .entities += [{type: "lift", name: "hoist", at: [3, 6, 8], size: [1, 1, 1], travel: [0, 1, 0]}]
  + [range(40) | {type: "trigger", at: [0, 1, 0], size: [8, 2, 18], anyone: true, once: false, target: "hoist"}]
  + [range(7) as $x | range(18) | {type: "monster", kind: "runner", at: [$x - 3, 0, . - 8.5]}]'
expect 0 '"completable":true' level check --json crowd.json
echo '{"steps": 90, "move": [0, 1]}' >walk.jsonl
expect 0 '"outcome":"complete"' level play crowd.json --inputs walk.jsonl --json

# Usage: prism X0 Y0 X1 Y1 X2 Y2 X3 Y3 BOTTOM TOP; a brush of a map, with its corners anticlockwise.
prism() {
  local corners=("${@:1:8}" "$1" "$2") bottom=$9 top=${10} i
  echo '{'
  for i in 0 2 4 6; do
    echo "( ${corners[*]:i:2} 0 ) ( ${corners[*]:i:2} 1 ) ( ${corners[*]:i+2:2} 0 ) stone 0 0 0 1 1"
  done
  echo "( 0 0 $bottom ) ( 1 0 $bottom ) ( 0 1 $bottom ) stone 0 0 0 1 1"
  echo "( 0 0 $top ) ( 0 1 $top ) ( 1 0 $top ) stone 0 0 0 1 1"
  echo '}'
}

# Usage: block X0 Y0 X1 Y1 BOTTOM TOP
block() { prism "$1" "$2" "$3" "$2" "$3" "$4" "$1" "$4" "$5" "$6"; }

# Usage: hall_map BRUSHES ENTITIES; a hall from y = 0 to 1024, with the exit at its far end.
hall_map() {
  printf '{\n"classname" "worldspawn"\n'
  block 0 0 256 1024 -16 0 && block 0 0 256 1024 192 208
  block -16 0 0 1024 0 192 && block 256 0 272 1024 0 192
  block 0 -16 256 0 0 192 && block 0 1024 256 1040 0 192
  printf '%s\n}\n' "$1"
  printf '{\n"classname" "info_player_start"\n"origin" "128 64 24"\n}\n'
  printf '{\n"classname" "light"\n"origin" "128 64 128"\n}\n'
  printf '{\n"classname" "trigger_changelevel"\n"map" "next"\n%s\n}\n' "$(block 96 960 160 1000 0 96)"
  printf '%s\n' "$2"
}

# Usage: door KEYS
door() { printf '{\n"classname" "func_door"\n"angle" "-1"\n%s\n%s\n}\n' "$1" "$(block 0 504 256 520 0 192)"; }
# Usage: silver_key Y
silver_key() { printf '{\n"classname" "item_key1"\n"origin" "128 %s 24"\n}\n' "$1"; }

# Usage: impossible MAP CLASS PATTERN; the error is at the line where the entity of that class opens.
impossible() {
  local line
  line=$(($(grep -n "\"$2\"" "$1" | cut -d: -f1) - 1))
  expect 1 "line $line: .*cannot be completed: .*$3" level check "$1"
}

hall_map '' "$(door '"spawnflags" "16"' && silver_key 256)" >unlocked.map
expect 0 '"completable":true' level check --json unlocked.map
hall_map '' "$(door '"spawnflags" "16"' && silver_key 768)" >locked.map
impossible locked.map item_key1 'lies behind its own door'

hall_map "$(prism 0 300 160 460 160 464 0 304 0 192)" '' >screened.map
expect 0 '"completable":true' level check --json screened.map
hall_map "$(prism 0 300 256 556 256 560 0 304 0 192)" '' >sealed.map
impossible sealed.map trigger_changelevel 'it is sealed off'

hall_map '' "$(door '"targetname" "gate"')" >remote.map
impossible remote.map func_door 'door "gate" is in the way, and nothing opens it'
