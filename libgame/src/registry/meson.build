game_sources += files(
  'check.c',
  'names.c',
  'registry.c',
  'schema.c',
  'templates.c',
)
