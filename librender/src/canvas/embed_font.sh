#!/usr/bin/env bash
# Turns a font file into C. Usage: embed.sh FILE
set -euo pipefail
echo '#include "canvas/font_file.h"'
echo 'const uint8_t pawl_default_font[] = {'
od -An -v -tu1 "$1" | sed -E 's/ *([0-9]+)/\1,/g'
echo '};'
echo 'const size_t pawl_default_font_size = sizeof pawl_default_font;'
