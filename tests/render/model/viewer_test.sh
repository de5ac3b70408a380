#!/usr/bin/env bash
# model-viewer --bounds, with no display. Usage: viewer_test.sh VIEWER ARM.gltf [SCULPT HERO.glb]
set -euo pipefail
viewer=$1 arm=$2
unset DISPLAY WAYLAND_DISPLAY
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Usage: expect_bounds JSON ARGUMENT...
expect_bounds() {
  local expected=$1 found
  shift
  found=$("$viewer" --bounds "$@")
  if ! jq -e --argjson want "$expected" \
    '[[.min + .max, $want.min + $want.max] | transpose[] | .[0] - .[1] | fabs] | max < 1e-4' <<<"$found" >/dev/null; then
    echo "$*: expected $expected, found $found"
    exit 1
  fi
}

expect_bounds '{"min": [-0.25, 0, 0], "max": [0.25, 2, 0]}' "$arm"
expect_bounds '{"min": [-0.25, 0, 0], "max": [1, 1.25, 0]}' "$arm" --time 1
expect_bounds '{"min": [-0.5, 0, 0], "max": [0.5, 2, 0]}' "$arm" --clip swell --time 0.5
expect_bounds '{"min": [-0.25, 0, -1], "max": [0.25, 2, -1]}' "$arm" --clip '#2' --time 9

if "$viewer" "$arm" --bounds --clip fly 2>"$work/errors" || ! grep -q '"fly".*"bend"' "$work/errors"; then
  echo 'An unknown clip must fail, and the known ones be listed.'
  exit 1
fi

# The mesh's last bits depend on the C library's sines, so it is compared by its size and its poses.
if (($# > 2)); then
  "$3" "$work/hero.glb"
  trap 'echo "If the hero was changed on purpose, run: ninja -C build sculpt-hero"; rm -rf "$work"' EXIT
  difference=$(($(wc -c <"$4") - $(wc -c <"$work/hero.glb")))
  ((${difference#-} <= 8))
  for clip in Idle Run Jump; do
    expect_bounds "$("$viewer" "$work/hero.glb" --bounds --clip $clip --time 0.2)" "$4" --clip $clip --time 0.2
  done
  trap 'rm -rf "$work"' EXIT
fi
