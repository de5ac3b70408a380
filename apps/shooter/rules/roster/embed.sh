#!/usr/bin/env bash
# Turns the roster into C, so that the rules need no file. Usage: embed.sh FILE
set -euo pipefail
echo 'const unsigned char shooter_roster_json[] = {'
od -An -v -tu1 "$1" | sed -E 's/ *([0-9]+)/\1,/g'
echo '0};'
