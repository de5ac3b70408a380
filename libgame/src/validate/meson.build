game_sources += files(
  'files.c',
  'load.c',
  'looks.c',
  'placement.c',
  'targets.c',
  'validate.c',
)
