#!/usr/bin/env bash
# Runs the synthesiser as its manual says. Usage: program_test.sh PAWL_SYNTH
set -euo pipefail
# shellcheck source=tests/cli/expect.sh
source "$PAWL_SOURCE_DIR/tests/cli/expect.sh"

grep '^{"sounds"' "$PAWL_SOURCE_DIR/apps/synth/pawl-synth.1" >sounds.json
"$pawl" sounds.json pop.wav
[[ $(head -c 4 pop.wav) == RIFF ]]
expect 0 '^Usage: pawl-synth SOURCE.json OUT.ogg' --help
expect 1 'no sound is named "bang"' sounds.json bang.wav
expect 2 'expected SOURCE.json OUT.ogg' sounds.json
expect 2 '^absent.json: error' absent.json pop.wav
"$pawl" sounds.json pop.ogg
[[ $(head -c 4 pop.ogg) == OggS ]]
cp pop.ogg first.ogg
"$pawl" sounds.json pop.ogg
cmp first.ogg pop.ogg
cp pop.wav pop.ogg
expect 2 'not an Ogg sound' sounds.json pop.ogg
