#!/usr/bin/env bash
# Plants each kind of fault and expects check.sh to name it. Usage: check_test.sh COMPILER...
set -euo pipefail
check=$(dirname "$0")/check.sh
compiler=("$@")
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT
mkdir "$tree/libphysics"

archive() {
  "${compiler[@]}" -w -c -x c -o "$tree/$1.o" - <<<"$2"
  ar rcs "$tree/$1.a" "$tree/$1.o"
}
verdict() {
  echo "$1" >"$tree/libphysics/planted.c"
  archive physics "$2"
  "$check" "$tree" "physics=$tree/physics.a" "game=$tree/game.a"
}
expect() {
  local output
  if output=$(verdict "$2" "$3") || [[ $output != *"$1"* ]]; then
    echo "not reported: $1 ($2$3)"
    exit 1
  fi
}

archive game 'int pawl_step(void) { return 1; }'
clean='int pawl_fall(void) { return 2; }'
verdict $'#include <pawl/core/math.h>\nvolatile int begun, coincident;' "$clean"
expect 'includes a layer' '#include <pawl/game.h>' "$clean"
expect 'includes a layer' '#include "../../libgame/src/sim.h"' "$clean"
expect 'includes a device' '#include <GLFW/glfw3.h>' "$clean"
for call in 'glms_quat_mul(a, b);' 'glms_vec3_normalize(a);' 'glms_vec2_lerp(a, b, t);' 'glm_vec2_scale_as(a, 1, b);'; do
  expect 'uses cglm' "$call" "$clean"
done
for word in 'int max_ammo;' 'PawlTileMap map;' '/* Monsters */' 'PAWL_WEAPON'; do
  expect 'genre word' "$word" "$clean"
done
expect 'links to game' '' 'int pawl_step(void); int pawl_fall(void) { return pawl_step(); }'
expect 'links to a device' '' 'int glfwInit(void); int pawl_fall(void) { return glfwInit(); }'
expect 'prints or exits' '' 'int puts(const char *); int pawl_fall(void) { return puts("x"); }'
expect 'differs between' '' 'float sinf(float); float pawl_fall(float x) { return sinf(x); }'
expect 'differs between' '' 'double pawl_monotonic_time(void); double pawl_fall(void) { return pawl_monotonic_time(); }'
expect 'bypasses' '' 'void free(void *); void pawl_fall(void *p) { free(p); }'
expect 'without the prefix' '' 'int fall(void) { return 2; }'
expect 'mutable global' '' 'static int calls; int pawl_fall(void) { return calls++; }'

# Usage: refuses MESSAGE COMMAND...
refuses() {
  local output
  if output=$("${@:2}") || [[ $output != *"$1"* ]]; then
    echo "not reported: $1"
    exit 1
  fi
}

# Usage: plant FOLDER FILE CODE
plant() {
  mkdir -p "$(dirname "$tree/$1/$2")" "$tree/build/$1/a.a.p"
  echo "$3" >"$tree/$1/$2"
  "${compiler[@]}" -w -c -I"$tree/$1/src" -o "$tree/build/$1/a.a.p/${2//\//_}.o" "$tree/$1/$2"
}
cycles() { "$(dirname "$0")/cycles.sh" "$tree" "$tree/build" "$tree/build/$1/a.a"; }
for folder in libround apps/round; do
  plant "$folder" src/high/a.c 'int low(void); int high(void) { return low(); }'
  plant "$folder" src/low/b.c 'int low(void) { return 1; }'
  cycles "$folder"
  plant "$folder" src/low/b.c 'int high(void); int low(void) { return high(); }'
  refuses 'has a cycle' cycles "$folder"
done
touch "$tree/libround/src/high/a.h"
plant libround src/low/b.c $'#include "high/a.h"\nint low(void) { return 1; }'
refuses 'has a cycle' cycles libround
mkdir "$tree/libround/shapes"
refuses 'not include, src or a companion: shapes' cycles libround

# Usage: system_calls FILE CODE
system_calls() {
  rm -rf "$tree/calls"
  mkdir -p "$(dirname "$tree/calls/$1")"
  echo "$2" >"$tree/calls/$1"
  "$(dirname "$0")/system_calls.sh" "$tree/calls"
}
system_calls libgame/src/a.c $'#include <stdio.h>\nint a(void) { return pawl_file_remove(p) + b->remove(c); }'
for fault in 'header:#include <unistd.h>' 'header:#include <windows.h>' 'header:#include <sys/stat.h>' \
  'call:FILE *f = fopen(p, "r");' 'call:nanosleep(&t, 0);' 'macro:#ifdef _WIN32'; do
  system_calls libcore/src/platform/a.c "${fault#*:}"
  for file in libcore/src/files/a.c librender/bridge/include/a.h apps/round/a.c; do
    refuses "a system's ${fault%%:*}" system_calls "$file" "${fault#*:}"
  done
done

if [[ $("${compiler[@]}" -dumpmachine) == x86_64* ]]; then
  mkdir "$tree/libphysics/include"
  echo 'float pawl_fall(float);' >"$tree/libphysics/include/fall.h"
  guards() { archive physics "$1" && "$(dirname "$0")/float_guards.sh" "$tree" "$tree/physics.a"; }
  half='void pawl_float_mode_enter(void); static float half(float x) { return x / 2; }'
  guards "$half float pawl_fall(float x) { pawl_float_mode_enter(); return half(x); }"
  refuses 'pawl_fall computes' guards "$half float pawl_fall(float x) { return half(x); }"
fi
