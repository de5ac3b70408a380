#!/usr/bin/env bash
# Sourced by tests whose first argument is the program to run, such as pawl. Moves to a scratch folder.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Usage: runnable PROGRAM. Prints a path that runs it from anywhere, under Node.js or Wine if need be.
runnable() {
  local program launcher=$scratch/.launchers/${1##*/}
  program=$(cd "$started_in" && realpath "$1")
  if [[ -n ${MESON_EXE_WRAPPER:-} ]]; then
    mkdir -p "$scratch/.launchers"
    printf '#!/bin/sh\nexec %s %s "$@"\n' "$MESON_EXE_WRAPPER" "${program@Q}" >"$launcher"
    chmod +x "$launcher"
    program=$launcher
  fi
  echo "$program"
}

# Usage: install_in FOLDER PROGRAM. Copies the program there, and prints a path that runs the copy.
install_in() {
  local program
  program=$(cd "$started_in" && realpath "$2")
  cp "$program" "$1"
  [[ $program != *.js ]] || cp "${program%.js}.wasm" "$1"
  runnable "$PWD/$1/${program##*/}"
}

started_in=$PWD
pawl=$(runnable "$1")
cd "$scratch" || exit

# Usage: expect STATUS PATTERN ARGUMENT...; leaves what was printed in the file "out".
expect() {
  local wanted=$1 pattern=$2 status=0
  shift 2
  "$pawl" "$@" >out 2>&1 || status=$?
  if ((status != wanted)) || ! grep -qE -- "$pattern" out; then
    echo "pawl $*: wanted status $wanted and /$pattern/, got $status and:"
    head -n 20 out
    exit 1
  fi
}
