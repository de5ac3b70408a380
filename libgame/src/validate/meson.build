game_sources += files(
  'files.c',
  'looks.c',
  'placement.c',
  'targets.c',
  'validate.c',
)
