#!/usr/bin/env bash
# The schemas accept our files and refuse broken ones.
# Usage: schemas_test.sh PRINT_LEVEL_SCHEMA PRINT_ROSTER_SCHEMA
set -euo pipefail
declare -A printers=([level]=$(realpath "$1") [roster]=$(realpath "$2"))
cd "$PAWL_SOURCE_DIR"
for name in "${!printers[@]}"; do
  if ! "${printers[$name]}" | cmp -s - "docs/schemas/$name.schema.json"; then
    echo "The $name schema is out of date. Run: ${printers[$name]} > docs/schemas/$name.schema.json"
    exit 1
  fi
done

validate() {
  local schema=docs/schemas/$1.schema.json
  shift
  /usr/bin/jsonschema "${@/#/--instance=}" "$schema" 2>&1
}

# Usage: check SCHEMA JQ_DAMAGE FILE...
check() {
  validate "$1" "${@:3}"
  if validate "$1" <(jq "$2" "$3") >/dev/null; then
    echo "The $1 schema accepts $3 after $2"
    exit 1
  fi
}

check level '.entities += [{type: "door", size: [1, 1, 1]}]' tests/stored/shooter-levels-1/*.json
check roster '.weapons[0].attack.rate = 0' apps/shooter/rules/roster/roster.json
check stage '.moves = "many"' apps/match3/assets/stages/*.json
check stage '.elements[0].layer = "above"' docs/examples/every_element.json
check campaign '.chapters[0].stages = []' apps/match3/assets/campaign.json
check layout '.elements[0].position = 3' apps/match3/assets/layouts/*.json
if [[ -n ${PAWL_REFERENCE_DIR:-} ]]; then
  validate level "$PAWL_REFERENCE_DIR"/levels/samples/{lower_crypt,vaults}.json
  validate stage "$PAWL_REFERENCE_DIR"/match3/stages/*.json
fi
