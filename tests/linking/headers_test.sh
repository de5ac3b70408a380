#!/usr/bin/env bash
# Holds the public headers to what C and C++ programs need.
# Usage: headers_test.sh CC CXX WITH_RENDER ARCHIVE...
set -euo pipefail
cc=$1 cxx=$2 with_render=$3
shift 3
here=$PAWL_SOURCE_DIR/tests/linking
libraries=(cglm jansson libxxhash)
pkg-config --exists "${libraries[@]}" || exit 77 # they come from wraps
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

mapfile -t roots < <(find "$PAWL_SOURCE_DIR"/lib* -type d -name include |
  if [[ $with_render == true ]]; then cat; else grep -v '/librender/'; fi)
mapfile -t headers < <(find "${roots[@]}" -name '*.h' -printf '%P\n')
read -ra needs < <(pkg-config --cflags --libs "${libraries[@]}")
read -ra includes < <(pkg-config --cflags "${libraries[@]}")
strict=(-Wall -Wextra -Wpedantic -Werror "${roots[@]/#/-I}" "${includes[@]}")

echo "Each of ${#headers[@]} headers compiles alone, and twice, as C and as C++."
for header in "${headers[@]}"; do
  printf '#include <%s>\n#include <%s>\nextern int used;\n' "$header" "$header" >"$scratch/${header//\//_}.c"
done
"$cc" -std=c11 "${strict[@]}" -fsyntax-only "$scratch"/*.h.c
# cglm is slow to read as C++, and C has just shown that no header counts on it being there.
echo '#include <pawl/core/math.h>' >"$scratch/math.hpp"
"$cxx" -std=c++17 "${strict[@]}" "$scratch/math.hpp"
"$cxx" -std=c++17 "${strict[@]}" -fsyntax-only -include "$scratch/math.hpp" -x c++ "$scratch"/*.h.c

echo "Each library's header includes all its parts, also after the macros of windows.h."
printf '%s\n' "${headers[@]}" | sed -n 's|^pawl/[^/]*$|#include <&>|p' >"$scratch/all.c"
"$cc" -std=c11 "${strict[@]}" -include "$here/windows_macros.h" -fsyntax-only \
  -MD -MF "$scratch/included" "$scratch/all.c"
for header in "${headers[@]}"; do
  grep -qF "/$header" "$scratch/included" || { echo "nothing includes $header" && exit 1; }
done

echo "Rules do not compile with fast-math, or any part of it that changes results."
for flag in -ffast-math -Ofast -ffinite-math-only; do
  for library in core physics game match3; do
    if "$cc" -std=c11 "${strict[@]}" "$flag" -E -o "$scratch/out" "$scratch/pawl_$library.h.c" 2>"$scratch/said"; then
      echo "pawl/$library.h compiles with $flag" && exit 1
    fi
    grep -q 'not deterministic' "$scratch/said"
  done
done
"$cc" -std=c11 "${strict[@]}" -ffast-math -DPAWL_ALLOW_FAST_MATH -fsyntax-only "$scratch/pawl_game.h.c"

echo "An event of the wrong struct is an error in C and in C++, even with warnings off."
as_c=("$cc" -std=c11 "${strict[@]}" -fsyntax-only "$here/typed_events.c")
as_cxx=("$cxx" -std=c++17 "${strict[@]}" -fsyntax-only -include "$scratch/math.hpp" -x c++ "$here/typed_events.c")
"${as_c[@]}"
"${as_cxx[@]}"
for mistake in 1 2 3 4 5; do
  if "${as_c[@]}" -w "-DMISTAKE=$mistake" 2>/dev/null || "${as_cxx[@]}" -w "-DMISTAKE=$mistake" 2>/dev/null; then
    echo "mistake $mistake in typed_events.c compiles" && exit 1
  fi
done

echo "Every macro has the prefix."
if grep -rnE '^\s*#\s*define' "${roots[@]}" | grep -vE 'define (PAWL_|pawl_[a-z_]+\(|CGLM_USE_ANONYMOUS_STRUCT )'; then
  exit 1
fi

echo "Every header gives its functions C linkage."
if find "${roots[@]}" -mindepth 3 -name '*.h' -exec grep -L PAWL_BEGIN_DECLS {} + | grep .; then
  exit 1
fi

echo "A C++ program uses the macros, links and runs."
"$cxx" -std=c++17 "${strict[@]}" "$here/program.cpp" "$@" "${needs[@]}" -lm -pthread -o "$scratch/program"
"$scratch/program"
