#!/usr/bin/env bash
# Prints the API reference: the public headers as one page, with every name linked to its
# declaration. Usage: generate.sh SOURCE_ROOT LIBRARY_FOLDER...
set -euo pipefail
export LC_ALL=C
script=$(realpath "$(dirname "$0")/generate.awk")
cd "$1"
shift
headers=()
for folder in "$@"; do
  headers+=("$folder"/include/pawl/*/*.h)
done
awk -f "$script" pass=1 "${headers[@]}" pass=2 "${headers[@]}"
