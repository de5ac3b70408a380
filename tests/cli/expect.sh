#!/usr/bin/env bash
# Sourced by tests whose first argument is the program to run, such as pawl. Moves to a scratch folder.
pawl=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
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
