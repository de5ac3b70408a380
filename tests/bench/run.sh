#!/usr/bin/env bash
# Builds and runs the Meson benchmarks of a build folder, then prints the ratios.
set -euo pipefail
export LC_ALL=C

usage() {
  cat <<'TEXT'
Usage: ./run bench [--scene DIR]... [--scale N]... [--convex N]... [--only PROGRAM]... [--wasm] [WORKLOAD...]

  --scene DIR     run on the scene files in DIR
  --scale N       run on a generated scene of about 1,900 x N boxes (default: 1 and 10)
  --convex N      the same with convex brushes (default: 1)
  --only PROGRAM  run only this benchmark program, such as physics or nav
  --wasm          also run physics and shooter as WebAssembly, under Node.js
  WORKLOAD        run only the workloads whose names start so, such as rays
TEXT
}

refuse() {
  echo "./run bench: $1" >&2
  exit 2
}

build=$(realpath "$1")
shift
labels=() folders=() scales=() programs=() workloads=() with_wasm=false
while (($#)); do
  case $1 in
  --scene | --scale | --convex | --only)
    (($# > 1)) || refuse "$1 needs a value"
    case $1 in
    --scene)
      [[ -f $2/boxes.txt || -f $2/corners.txt ]] || refuse "$2: not a scene, for it has no boxes.txt or corners.txt"
      labels+=("$2") folders+=("$(realpath "$2")")
      ;;
    --scale | --convex)
      [[ $2 =~ ^[1-9][0-9]?$ ]] || refuse "$1 takes a whole number from 1 to 99, not $2"
      scales+=("${1#--} $2")
      ;;
    --only) programs+=("$2") ;;
    esac
    shift
    ;;
  --wasm) with_wasm=true ;;
  --help | -h)
    usage
    exit
    ;;
  -*) refuse "$1 is not an option; try --help" ;;
  *) workloads+=("$1") ;;
  esac
  shift
done
((${#scales[@]} + ${#folders[@]})) || scales=('scale 1' 'scale 10' 'convex 1')

ninja -C "$build" build.ninja >&2
benchmarks=$(meson introspect --benchmarks "$build")
if ((${#programs[@]})); then
  benchmarks=$(jq 'map(select(.name | IN($ARGS.positional[])))' --args "${programs[@]}" <<<"$benchmarks")
  [[ $benchmarks != '[]' ]] || refuse "no benchmark program is named ${programs[*]}"
fi
mapfile -t targets < <(meson introspect --targets "$build" |
  jq -r --argjson all "$benchmarks" --arg build "$build/" \
    '.[] | select(.id | IN($all[].depends[])) | .filename[] | ltrimstr($build)')
ninja -C "$build" tests/bench/scene/make-scene "${targets[@]}" >&2

root=$(cd "$(dirname "$0")/../.." && pwd)
wasm_programs=()
for pair in physics:physics/bench-physics shooter:shooter/shooter-bench; do
  if $with_wasm && jq -e --arg name "${pair%:*}" 'any(.name == $name)' <<<"$benchmarks" >/dev/null; then
    wasm_programs+=("tests/bench/${pair#*:}.js")
  fi
done
if ((${#wasm_programs[@]})); then
  "$root/.ci/cross-build" wasm32 build.ninja >&2
  meson configure "$root/build/wasm32" -Dbench=true >&2
  "$root/.ci/cross-build" wasm32 "${wasm_programs[@]}" >&2
fi

for scale in "${scales[@]}"; do
  labels+=("$scale") folders+=("$build/tests/bench/scene/${scale/ /-}")
  options=()
  [[ $scale == convex* ]] && options=(--convex)
  "$build/tests/bench/scene/make-scene" "${options[@]}" "${folders[-1]}" "${scale#* }"
done

log=$(mktemp)
trap 'rm -f "$log"' EXIT
status=0

# Usage: run_group TITLE SCENE_DIR PER_SCENE
run_group() {
  local command commands
  mapfile -t commands < <(jq -r --argjson per_scene "$3" --arg scene "$2" --arg only "${workloads[*]}" '
    .[] | select(any(.suite[]; endswith(":scene")) == $per_scene)
    | ["env"] + (.env + {PAWL_BENCH_SCENE: $scene, PAWL_BENCH_ONLY: $only} | to_entries | map("\(.key)=\(.value)")) + .cmd
    | @sh' <<<"$benchmarks")
  ((${#commands[@]})) || return 0
  printf '\n## %s\n' "$1" | tee -a "$log"
  for command in "${commands[@]}"; do
    (cd "$build" && eval "$command") | tee -a "$log" || status=1
  done
}

for i in "${!folders[@]}"; do
  run_group "${labels[i]}" "${folders[i]}" true
  for program in "${wasm_programs[@]}"; do
    PAWL_BENCH_SCENE=${folders[i]} PAWL_BENCH_ONLY="${workloads[*]}" \
      node --no-experimental-fetch "$root/build/wasm32/$program" |
      sed -n 's/^\([^ #]*\) pawl /\1 wasm /p' | tee -a "$log" || status=1
  done
done
run_group other "${folders[0]}" false

awk '
  /^## / { scene = substr($0, 4) }
  NF == 4 && $3 ~ /^[0-9.]+$/ && $4 ~ /:/ {
    if ($2 == "pawl") own[$1] = $3
    else if (own[$1] > 0) {
      if (!rows++) printf "\n%-12s %-18s %14s %-7s %14s %9s\n", "scene", "workload", "pawl ns", "peer", "peer ns", "ratio"
      printf "%-12s %-18s %14.1f %-7s %14.1f %8.1fx\n", scene, $1, own[$1], $2, $3, $3 / own[$1]
    }
  }' "$log"
exit "$status"
