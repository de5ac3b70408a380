game_sources += files(
  'clock.c',
  'controls.c',
  'input.c',
  'script.c',
)
