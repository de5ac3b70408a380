game_sources += files(
  'check.c',
  'logic.c',
  'names.c',
  'registry.c',
  'schema.c',
  'templates.c',
)
