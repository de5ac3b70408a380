#!/usr/bin/env bash
# The Debian and Ubuntu packages that Pawl needs. Each entry is PACKAGE:PROBE, where the probe
# finds it on other systems: a program, a pkg-config name after "pc=", or nothing.
# shellcheck disable=SC2034

headless_packages=(
  gcc:cc libc6-dev: meson:meson ninja-build:ninja pkg-config:pkg-config
  libcglm-dev:pc=cglm libjansson-dev:pc=jansson libxxhash-dev:pc=libxxhash libcmocka-dev:pc=cmocka
  libpopt-dev:pc=popt libstb-dev:pc=stb
)
build_packages=(
  "${headless_packages[@]}"
  libenet-dev:pc=libenet libwebsockets-dev:pc=libwebsockets
  libglfw3-dev:pc=glfw3 python3-glad:glad libopenal-dev:pc=openal
  libsndfile1-dev:pc=sndfile libutf8proc-dev:pc=libutf8proc libassimp-dev:
  libogg-dev:pc=ogg libvorbis-dev:pc=vorbisfile libebur128-dev:pc=libebur128
  librsvg2-bin:rsvg-convert fonts-quicksand: libgl1: libgl1-mesa-dri: libglx-mesa0:
  libegl1: # GLFW needs it on Wayland
  libxi6: libxrandr2: # GLFW loads these if it finds them, for raw mouse motion and fullscreen
)
test_packages=(
  binutils:nm g++:c++ jq:jq xvfb:xvfb-run xauth:xauth xdotool:xdotool x11-xkb-utils:setxkbmap
  python3-jsonschema:jsonschema
)
wasm32_packages=(emscripten:emcc nodejs:node xz-utils:xz)
browser_packages=(chromium:chromium nodejs:node python3:python3 xvfb:xvfb-run xauth:xauth)
windows_packages=(gcc-mingw-w64-x86-64-posix:x86_64-w64-mingw32-gcc wine:wine wine64: libopenal-dev:
  python3-glad:glad fonts-quicksand: librsvg2-bin:rsvg-convert icoutils:icotool zip:zip xz-utils:xz)
wine_desktop_packages=(xvfb:Xvfb xdotool:xdotool unzip:unzip libgl1: libgl1-mesa-dri: libglx-mesa0:)
bench_packages=(jq:jq g++:c++ libbullet-dev: librecast-dev: valgrind:valgrind xvfb:xvfb-run xauth:xauth)

# The oldest versions that will do. Meson checks the same, but only once they are installed.
declare -gA least_versions=(
  [meson]=1.0 [python3-glad]=2 [libglfw3-dev]=3.3 [libjansson-dev]=2.11 [libxxhash-dev]=0.8
)
# Programs that may as well come from Python's packages, and their names there.
declare -gA python_names=([meson]=meson [python3-glad]=glad2)

has_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

is_present() {
  local package=${1%%:*} probe=${1#*:}
  if has_apt && [[ -z ${python_names[$package]:-} ]]; then
    [[ $(dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]]
  elif [[ $probe == pc=* ]]; then
    pkg-config --exists "${probe#pc=}" 2>/dev/null
  else
    [[ -z $probe ]] || command -v "$probe" >/dev/null
  fi
}

# Of the copy that a build would use. Empty if there is no telling.
version_in_use() {
  case ${1#*:} in
  meson) meson --version ;;
  glad) [[ $(glad --help 2>&1) == *--merge* ]] && echo 2 || echo 1 ;; # it has no --version
  pc=*) pkg-config --modversion "${1#*:pc=}" ;;
  esac 2>/dev/null || true
}

# Without its epoch. Empty if apt has none.
version_on_offer() {
  LC_ALL=C apt-cache policy "$1" | sed -nE 's/^ *Candidate: ([0-9]+:)?([0-9].*)/\2/p'
}

# Usage: check_version PACKAGE VERSION WHOSE. Says what to do, and fails, if it is too old.
check_version() {
  local least=${least_versions[$1]:-} python_name=${python_names[$1]:-}
  if [[ -z $least || -z $2 ]] || printf '%s\n' "$least" "$2" | sort -C -V; then
    return 0
  fi
  echo "Pawl needs $1 $least or later, but $3 is $2." >&2
  if [[ -n $python_name ]]; then
    echo "  Run \"pipx install $python_name\", and put ~/.local/bin first in PATH." >&2
  else
    echo "  Install a newer one, or use Debian 12, Ubuntu 24.04 or later." >&2
  fi
  return 1
}

# Fails, having said why, unless apt can supply each package in a version that will do.
check_offers() {
  local package version status=0
  for package in "$@"; do
    version=$(version_on_offer "$package")
    if [[ -z $version ]]; then
      echo "Pawl needs $package, which apt does not offer here. On Ubuntu, enable \"universe\"." >&2
      status=1
    fi
    check_version "$package" "$version" "the one that apt offers" || status=1
  done
  return $status
}

# Installs nothing unless all will then be in order.
need_packages() {
  local entry package missing=() as_root=() usable=true
  for entry in "$@"; do
    package=${entry%%:*}
    if ! is_present "$entry"; then
      missing+=("$package")
    elif [[ -n ${least_versions[$package]:-} ]]; then
      check_version "$package" "$(version_in_use "$entry")" "the one installed" || usable=false
    fi
  done
  ((EUID == 0)) || as_root=(sudo)
  if ((${#missing[@]} == 0)); then
    $usable && return 0
    exit 2
  elif ! has_apt || { ((EUID != 0)) && ! command -v sudo >/dev/null; }; then
    echo "Please install these first (Debian's names): ${missing[*]}" >&2
    exit 2
  fi
  "${as_root[@]}" apt-get update -qq >&2
  if ! check_offers "${missing[@]}" || ! $usable; then
    echo "Nothing was installed." >&2
    exit 2
  fi
  echo "Installing: ${missing[*]}" >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}
