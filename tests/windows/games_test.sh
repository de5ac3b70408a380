#!/usr/bin/env bash
# Plays the games for Windows as they are shipped. Usage: games_test.sh ZIP [FOLDER_FOR_SCREENSHOTS]
set -euo pipefail
zip=$(realpath "$1")
shots=${2:+$(realpath "$2")}
root=$(realpath "$(dirname "$0")/../..")
# shellcheck source=tests/windows/desktop.sh
source "$root/tests/windows/desktop.sh"

games="$scratch/Trò chơi 游戏"
saves="$scratch/Người chơi Ω"
unzip -q "$zip" -d "$games"
mkdir "$saves"
cd "$scratch"

claim "the programs need no DLL but Windows' own"
others=$(x86_64-w64-mingw32-objdump -p "$games"/*.exe | grep 'DLL Name' |
  grep -viE ' (kernel32|msvcrt|user32|gdi32|shell32)\.dll') && fail "$others"

claim 'the games have icons, and open no console'
for program in "$games"/pawl-*.exe; do
  [[ $(wrestool --list "$program") == *GLFW_ICON* ]] || fail "$program has no icon"
  [[ $(x86_64-w64-mingw32-objdump -p "$program") == *'(Windows GUI)'* ]] || fail "$program opens a console"
done

claim "the tool finds the games' assets"
sed 's/"name":/"music": "polka", &/' "$root/tests/web/corridor.json" >level.json
launch "$games/pawl.exe" level check level.json
expect 'no music named "polka"' # with no assets it could not tell
finish 0

claim 'help reaches the terminal that started a game'
# "start" hands on no streams, as Windows does for any program without a console.
(cd "$games" && timeout $PATIENCE script -qec 'wine cmd /c start /wait pawl-match3.exe --help' /dev/null) </dev/null |
  sed 's/\x1b\[[0-9?]*[A-Za-z]//g' >"$log"
grep -q -- --data-dir "$log" || fail 'no help was printed'

claim 'with no terminal, a game that cannot start says so in a box'
mkdir alone
cp "$games/pawl-shooter.exe" alone
launch start /wait /unix alone/pawl-shooter.exe
focus 'Deep Barrow'
photograph box
xdotool key Return
finish 2

# Clicks its way from the menu to the board. The game says where the buttons are.
reach_board() {
  local place=
  while expect 'button |showing ' && [[ $line != *'showing gameplay'* ]]; do
    if [[ $line == *showing* ]]; then
      click "${place%,*}" "${place#*,}"
      place=
    elif [[ -z $place || $line =~ button\ (play|stage_1)\  ]]; then
      place=${line##* }
    fi
  done
}

play_hint() {
  xdotool key h
  expect 'a swipe from ([0-9]+),([0-9]+) to ([0-9]+),([0-9]+)'
  local ends=("${BASH_REMATCH[@]:1}")
  xdotool mousemove --window "$window" "${ends[@]:0:2}" mousedown 1 \
    mousemove --window "$window" "${ends[@]:2:2}" mouseup 1
}

claim 'match-3 draws, takes the mouse and keys, and saves each move in %APPDATA%'
cd "$games"
# Wine sets APPDATA itself, whatever the shell's is.
SAVES=Z:$saves launch cmd /c set 'APPDATA=%SAVES%&' pawl-match3.exe --verbose --seed=1 --size=216x384
expect 'the window is open'
focus 'Lantern Feast'
lines_heard=0
reach_board
expect 'at rest after 0 moves'
has_changed "$saves/pawl/match3/profile.json" || true
for move in 1 2; do
  play_hint
  expect "at rest after $move moves"
  await has_changed "$saves/pawl/match3/profile.json"
done
await is_colourful
photograph match3
xdotool key alt+F4
finish 0

claim 'the shooter draws, saves twice, and is won with keys and mouse'
cd "$scratch"
cp "$root/tests/web/corridor.json" "$saves"
launch "$games/pawl-shooter.exe" "$saves/corridor.json" --verbose --size=320x180 --data-dir "$saves/shooter"
expect 'the window is open'
focus 'Deep Barrow'
for _ in 1 2; do
  xdotool key F5
  expect 'Game saved'
  await has_changed "$(find "$saves/shooter" -name '*quick.json')"
done
await is_colourful
photograph shooter
xdotool keydown w mousedown 1
expect 'screen: complete'
xdotool keyup w mouseup 1 key alt+F4
finish 0

claim 'the shooter says that it has no network'
launch "$games/pawl-shooter.exe" --join=127.0.0.1 --code=TEST --frames=1 --size=64x64 --data-dir "$saves/shooter"
expect 'build has no network'
finish 1
claim 'all hold'
