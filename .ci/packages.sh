#!/usr/bin/env bash
# The Debian and Ubuntu packages that Pawl needs. Each entry is PACKAGE:PROBE, where the probe
# finds it on other systems: a program, a pkg-config name after "pc=", or nothing.
# shellcheck disable=SC2034

headless_packages=(
  gcc:cc libc6-dev: meson:meson ninja-build:ninja pkg-config:pkg-config
  libcglm-dev:pc=cglm libjansson-dev:pc=jansson libxxhash-dev:pc=libxxhash libcmocka-dev:pc=cmocka
)
build_packages=(
  "${headless_packages[@]}"
  libpopt-dev:pc=popt libglfw3-dev:pc=glfw3 python3-glad:glad libopenal-dev:pc=openal
  libstb-dev:pc=stb libsndfile1-dev:pc=sndfile libutf8proc-dev:pc=libutf8proc libassimp-dev:
  librsvg2-bin:rsvg-convert fonts-quicksand: libgl1: libgl1-mesa-dri: libglx-mesa0:
  libxi6: libxrandr2: # GLFW loads these if it finds them, for raw mouse motion and fullscreen
)
test_packages=(
  binutils:nm g++:c++ jq:jq xvfb:xvfb-run xauth:xauth xdotool:xdotool x11-xkb-utils:setxkbmap
  python3-jsonschema:jsonschema
)
bench_packages=(jq:jq g++:c++ libbullet-dev: librecast-dev: valgrind:valgrind xvfb:xvfb-run xauth:xauth)

has_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

is_present() {
  local probe=${1#*:}
  if has_apt; then
    [[ $(dpkg-query -W -f='${db:Status-Status}\n' "${1%%:*}" 2>/dev/null) == installed* ]]
  elif [[ $probe == pc=* ]]; then
    pkg-config --exists "${probe#pc=}" 2>/dev/null
  else
    [[ -z $probe ]] || command -v "$probe" >/dev/null
  fi
}

need_packages() {
  local entry missing=() as_root=()
  for entry in "$@"; do
    is_present "$entry" || missing+=("${entry%%:*}")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  if ! has_apt || { ((EUID != 0)) && ! command -v sudo >/dev/null; }; then
    echo "Please install these first (Debian's names): ${missing[*]}" >&2
    exit 2
  fi
  echo "Installing: ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}
