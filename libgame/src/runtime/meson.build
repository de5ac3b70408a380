game_sources += files(
  'builtins.c',
  'capacity.c',
  'create.c',
  'recording.c',
  'step.c',
  'view.c',
)
