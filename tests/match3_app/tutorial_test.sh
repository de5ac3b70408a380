#!/usr/bin/env bash
# Follows docs/match3-tutorial.md from its text. Usage: tutorial_test.sh PAWL PAWL_SYNTH PAWL_MATCH3
set -euo pipefail
PATH=$(realpath "$@" | xargs -d '\n' dirname | paste -sd:):$PATH
# shellcheck source=tests/cli/expect.sh
source "$PAWL_SOURCE_DIR/tests/cli/expect.sh"
mkdir game
cd game

# A block is commands, or the file that the text last said to save.
awk -F '`' '
  /[Ss]ave this as/ { sub(/.*[Ss]ave this as /, ""); named = $2 }
  /^```/ { to = $4 == "" ? "" : $4 == "sh" ? "../commands" : named; next }
  to { print > to }' "$PAWL_SOURCE_DIR/docs/match3-tutorial.md"
diff -r . "$PAWL_SOURCE_DIR/docs/examples/tea_garden"

sed -i 's/^pawl-match3 .*/& --frames 2 --size 90x160 --data-dir profile/' ../commands
tail -n 1 ../commands | sed 's/campaign.json/moss.json/' >../alone
cat ../commands ../alone | xvfb-run -a bash -e 2>&1 | tee ../said
if grep -iE 'warning|error' ../said; then
  exit 1
fi
jq -e '.stars | length == 3' moss.json
