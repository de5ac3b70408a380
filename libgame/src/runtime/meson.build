game_sources += files(
  'builtins.c',
  'capacity.c',
  'create.c',
  'online.c',
  'recording.c',
  'riders.c',
  'step.c',
  'view.c',
)
