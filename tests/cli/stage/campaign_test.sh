#!/usr/bin/env bash
# Holds Lantern Feast to the difficulty curve in docs/stages.md. Usage: campaign_test.sh PAWL
# shellcheck disable=SC2016 # the variables are jq's
set -euo pipefail
# shellcheck source=tests/cli/expect.sh
source "$PAWL_SOURCE_DIR/tests/cli/expect.sh"
assets=$PAWL_SOURCE_DIR/apps/match3/assets

mapfile -t files < <(jq -r --arg in "$assets/" '.chapters[].stages[] | $in + (.file? // .)' "$assets/campaign.json")
"$pawl" stage rate --json --skill casual --games 500 --seed 2 "${files[@]}" >ratings
jq -s --slurpfile ratings ratings \
  '[keys[] as $i | .[$i] + $ratings[$i] + {number: ($i + 1)}]' "${files[@]}" >stages

# Usage: refuse FAULT FILTER. The filter is given all the stages, and yields those at fault.
status=0
refuse() {
  local found
  found=$(jq -r "$2"' | "  stage \(.number), won at \(.winRate)"' stages)
  if [[ -n $found ]]; then
    printf '%s:\n%s\n' "$1" "$found"
    status=1
  fi
}

refuse 'Over 8 points from its planned rate; run pawl stage tune' '
  .[] | (.number - 1) as $i
  | (1 - (0.15 + 0.05 * ($i / 5 | floor)) * [0.15, 0.5, 0.7, 0.25, 1][$i % 5]) as $planned
  | select(.winRate - $planned | fabs > 0.08)'
refuse 'Not clearly easier than the hard stage before it' '
  range(5; length; 5) as $i | .[$i - 1].winRate as $hard | .[$i] | select(.winRate < $hard + 0.08)'
refuse 'Starts a chapter that is no harder than the one before' '
  def wins($from): .[$from:$from + 10] | map(.wins) | add;
  range(10; length; 10) as $i | select(wins($i) >= wins($i - 10)) | .[$i]'
refuse 'Too hard to introduce something' '
  def things: [(.elements, .blockerTypes | .[]?.name), (select(.portals) | "portal")];
  keys[] as $i | select((.[$i] | things) - [.[:$i][] | things[]] != []) | .[$i] | select(.winRate < 0.85)'
refuse 'Gets stuck, or is shuffled once a game' '
  .[] | select(.losses.stuck + .losses.notStarted > 0 or .shuffles >= .games)'
refuse 'Three stars are not for a tenth to two fifths of its wins' '
  .[5:][] | select(.stars[2] < .wins / 10 or .stars[2] > .wins * 0.4)'
refuse 'Comes early, but gives three stars to under two fifths of its wins' '
  .[:5][] | select(.stars[2] < .wins * 0.4)'
exit $status
