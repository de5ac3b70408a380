#!/usr/bin/env bash
# Turns each shader into a C string named after its file. Usage: embed.sh FILE...
set -euo pipefail
for file in "$@"; do
  name=${file##*/}
  echo "static const char ${name//./_}[] ="
  sed -e 's/[\\"]/\\&/g' -e 's/.*/    "&\\n"/' "$file"
  echo '    ;'
done
