#!/usr/bin/env bash
# Sourced by a test that plays under Wine. Gives it a scratch folder and a screen of its own, and one
# game at a time. Nothing here waits for a set time: only for what a game says, shows or writes.
PATIENCE=120 # seconds
scratch=$(mktemp -d)
log=$scratch/log
game=
: >"$log"

clean_up() {
  kill ${game:+"$game"} "$xvfb" 2>/dev/null || true
  wait "$xvfb" || true
  rm -rf "$scratch"
}
mkfifo "$scratch/display"
Xvfb -displayfd 3 -screen 0 640x480x24 -fbdir "$scratch" -nolisten tcp -noreset 3>"$scratch/display" 2>/dev/null &
xvfb=$!
trap clean_up EXIT
read -r DISPLAY <"$scratch/display"
export DISPLAY=:$DISPLAY LIBGL_ALWAYS_SOFTWARE=1

claim() { echo "(at $SECONDS s) $1"; }

fail() {
  echo "FAILED: $1"
  tail -n 20 "$log"
  exit 1
}

# Usage: await COMMAND... Repeats it until it succeeds, while the game runs.
await() {
  local deadline=$((SECONDS + PATIENCE))
  until "$@"; do
    ((SECONDS < deadline)) || fail "this never came true: $*"
    kill -0 "$game" 2>/dev/null || "$@" || fail "the game ended before this came true: $*"
    sleep 0.1
  done
}

# Moves on to the next whole line of the log that matches, and leaves it in `line`.
# shellcheck disable=SC2034 # the test reads it
has_said() {
  local text number=0
  while IFS= read -r text; do
    if ((++number > lines_heard)) && [[ $text =~ $1 ]]; then
      line=$text lines_heard=$number
      return
    fi
  done <"$log"
  return 1
}

expect() { await has_said "$1"; }

# Usage: launch WINE_ARGUMENT...
launch() {
  : >"$log"
  lines_heard=0
  xdotool mousemove 50 50 # where its window will be; later, this would turn the player's head
  wine "$@" </dev/null >>"$log" 2>&1 &
  game=$!
}

has_window() { window=$(xdotool search --onlyvisible --limit 1 --name "$1"); }

# Usage: focus TITLE. There is no window manager to do it.
focus() {
  await has_window "$1"
  xdotool windowfocus "$window"
}

click() { xdotool mousemove --window "$window" "$1" "$2" click 1; }

has_ended() { ! kill -0 "$game" 2>/dev/null; }

# Usage: finish STATUS
finish() {
  local status=0
  await has_ended
  wait "$game" || status=$?
  game=
  ((status == $1)) || fail "the exit status is $status, not $1"
}

is_colourful() {
  (($(tail -c $((640 * 480 * 4)) "$scratch/Xvfb_screen0" | od -An -tx4 -w4 | sort -u | wc -l) > 200))
}

# Usage: photograph NAME. Into `shots`, if that is set, in xwd's format.
photograph() { [[ -z ${shots:-} ]] || cp "$scratch/Xvfb_screen0" "$shots/$1.xwd"; }

# Usage: has_changed FILE. Whether it holds other bytes than when this last succeeded.
has_changed() {
  [[ -f $1 ]] && ! cmp -s "$1" "$scratch/last" && cp "$1" "$scratch/last"
}
