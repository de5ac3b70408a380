game_sources += files(
  'appearance.c',
  'brushes.c',
  'documents.c',
  'files.c',
  'ground_files.c',
  'load.c',
  'placement.c',
  'targets.c',
  'validate.c',
)
