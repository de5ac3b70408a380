#!/usr/bin/env bash
# Proves a level of the shooter's campaign, and has the bot win it. Usage: campaign_test.sh PAWL LEVEL
set -euo pipefail
level=$(realpath "$2")
# shellcheck source=tests/cli/expect.sh
source "$PAWL_SOURCE_DIR/tests/cli/expect.sh"

expect 0 '"completable":true' level check --json "$level"
jq -e '.issues | debug | . == []' out

for difficulty in easy normal; do
  for players in 2 1; do
    expect 0 '"outcome":"complete"' level play --json "$level" --difficulty $difficulty --players $players \
      --record run
    jq -e '.kills > 10' out
  done
  cp out $difficulty
done
expect 0 '"ok":true' replay verify --json run

# Each difficulty has more monsters than the one before.
echo '{"steps": 1}' >idle.jsonl
expect 0 '"monsters"' level play --json "$level" --difficulty hard --inputs idle.jsonl
jq -se '.[0].monsters < .[1].monsters and .[1].monsters < .[2].monsters' easy normal out
