#!/usr/bin/env bash
# Sourced at the top of the tree, before Wine is used. Unless WINEPREFIX says otherwise, Wine keeps
# its files in build/wine. Starting Wine takes seconds, so its server stays for a while after use.
export WINEPREFIX=${WINEPREFIX:-$PWD/build/wine} WINEDEBUG=-all
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
export LC_ALL=C.UTF-8 # in which Wine reads the names of files
mkdir -p "$WINEPREFIX"
# What starts here outlives its caller, so it must hold none of the caller's pipes.
{ ! wineserver --persistent=120 || wineboot; } </dev/null >/dev/null 2>&1
