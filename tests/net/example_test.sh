#!/usr/bin/env bash
# The example of docs/online.md plays, and the page shows it as it is. Usage: example_test.sh EXAMPLE
set -euo pipefail
# shellcheck source=tests/net/processes.sh
source "$PAWL_SOURCE_DIR/tests/net/processes.sh"

start host "$pawl" host 127.0.0.1
await host 'port ([0-9]+) with the code ([A-Z0-9-]+)'
start guest "$pawl" join "127.0.0.1:${BASH_REMATCH[1]}" "${BASH_REMATCH[2]}"
finish guest
finish host
hash=$(grep -oE 'hash [0-9a-f]{16}' host.out)
grep -q "$hash" guest.out || fail 'they ended apart'

for file in examples/online.c online.md; do
  sed -n '/^static void play_online/,/^}/p' "$PAWL_SOURCE_DIR/docs/$file" >"${file##*.}.text"
done
diff c.text md.text
lines=$(wc -l <md.text)
((lines > 0 && lines < 20)) || fail "it takes $lines lines"
