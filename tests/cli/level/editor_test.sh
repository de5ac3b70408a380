#!/usr/bin/env bash
# level editor-config. Usage: editor_test.sh PAWL
set -euo pipefail
# shellcheck source=tests/cli/expect.sh
source "$PAWL_SOURCE_DIR/tests/cli/expect.sh"

game='my "game" \ *'
touch "$game"
expect 0 '"ok":true' level editor-config --json --game "$game" games/shooter
jq -e '.issues == [] and (.written | length) == 4' out
config=games/shooter
jq -e '.version == 9 and .name == "shooter" and .fileformats[0].format == "Valve"' $config/GameConfig.cfg
jq -e --arg path "$(realpath "$game")" '.profiles[0].path == $path' $config/GameEngineProfiles.cfg

# Each class of the example is defined.
first=$PAWL_SOURCE_DIR/docs/examples/first-map/maps/first.map
definitions=$config/$(jq -r '.entities.definitions[0]' $config/GameConfig.cfg)
sed -n 's/^"classname" "\(.*\)"$/\1/p' "$first" | while read -r class; do
  grep -qE "^@(Point|Solid)Class .*= $class :" "$definitions"
done

# The profile that checks a map runs, once its variables are filled in as the editor does.
mkdir 'my maps'
cp "$first" 'my maps/a b.map'
task='.profiles[] | select(.name == "Check").tasks[0]'
jq -r "$task"'.parameters | sub("\\${MAP_DIR_PATH}"; "my maps") | sub("\\${MAP_FULL_NAME}"; "a b.map")' \
  $config/CompilationProfiles.cfg | xargs "$(jq -r "$task.tool" $config/CompilationProfiles.cfg)" >out
grep -q 'completable in' out

# What it wrote is brought up to date, and what was edited is kept.
echo '// mine' >>"$definitions"
touch other
expect 0 'entities.fgd .*is kept' level editor-config --game other $config
grep -q '// mine' "$definitions"
jq -e '.profiles[0].path | endswith("/other")' $config/GameEngineProfiles.cfg
expect 0 '"kept":\["entities.fgd"\]' level editor-config --json --game other $config
expect 0 '"kept":\[\]' level editor-config --json --force --game other $config
[[ $(grep -c '// mine' "$definitions") == 0 ]]

expect 0 'program is not found' level editor-config --game absent $config
expect 2 'would misread' level editor-config --game "\${HOME}" new
[[ ! -e new ]]
expect 2 'error' level editor-config other/below
