#!/usr/bin/env bash
# ./run on made-up systems: it checks versions before it installs or builds anything.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/.ci"
cp "$PAWL_SOURCE_DIR/run" "$work"
cp "$PAWL_SOURCE_DIR/.ci/packages.sh" "$work/.ci"

fake() {
  printf '#!/bin/sh\n%s\n' "$2" >"$work/bin/$1"
  chmod +x "$work/bin/$1"
}
fake_meson() { fake meson "[ \$1 = --version ] && echo $1 || echo built"; }

# A system that has every library, and no Meson or glad. Its apt offers these versions of them.
new_system() {
  rm -rf "${work:?}/bin"
  mkdir "$work/bin"
  for tool in bash dirname env sed sort; do ln -s "$(command -v "$tool")" "$work/bin"; done
  fake sudo 'exec "$@"'
  fake dpkg-query 'echo installed'
  fake pkg-config 'echo 9.0'
  fake apt-get "[ \$1 = update ] || echo apt has installed"
  fake apt-cache "[ \$2 = meson ] && echo '  Candidate: $1' || echo '  Candidate: $2'"
}

run() { output=$(PATH=$work/bin "$work/run" test 2>&1) && status=0 || status=$?; }
fail() { printf '%s: %s. It said:\n%s\n' "$claim" "$1" "$output" && exit 1; }
says() { [[ $output == *"$1"* ]] || fail "no \"$1\""; }
is_refused() {
  ((status == 2)) || fail "status $status"
  [[ $output != *'apt has installed'* ]] || fail 'it installed'
  [[ $output != *built* ]] || fail 'it built'
}

claim='What apt offers is too old'
new_system 0.61.2-1 0.1.30-1.1
run
is_refused
says 'meson 1.0 or later, but the one that apt offers is 0.61.2-1'
says 'pipx install glad2'

claim='Newer programs on the path will do'
fake_meson 1.10.0
fake glad 'echo "usage: glad [--merge]"'
run
says built

claim='An old Meson is installed'
fake_meson 0.61.2
run
is_refused
says 'pipx install meson'

claim='glad 1 is installed'
fake_meson 1.0.0
fake glad 'echo "usage: glad [--profile]"'
run
is_refused
says 'python3-glad 2 or later'

claim='An old library is installed'
new_system 1.0.1-5 2.0.2-2
fake pkg-config "[ \$2 = glfw3 ] && echo 3.2.1 || echo 9.0"
run
is_refused
says 'libglfw3-dev 3.3 or later, but the one installed is 3.2.1'

claim='apt lacks a package'
new_system 1.0.1-5 '(none)'
run
is_refused
says 'python3-glad, which apt does not offer'

claim='What apt offers will do'
new_system 1:1.0.1-5 2.0.2-2
run
says 'apt has installed'
