#!/usr/bin/env bash
# What the texture painter says of its source. Usage: patterns_test.sh PAINT_TEXTURES
set -euo pipefail
# shellcheck source=tests/cli/expect.sh
source "$PAWL_SOURCE_DIR/tests/cli/expect.sh"

echo '{"version": 1, "tin": {"side": 4, "shine": 1}}' >patterns.json
expect 0 'line 1: \$.tin.shine: warning: .*no effect' patterns.json .
test "$(echo ./*.jpg)" = './tin_albedo.jpg ./tin_normal.jpg ./tin_orm.jpg'
echo '{"version": 2}' >patterns.json
expect 1 'pattern file has format version 2' patterns.json .
