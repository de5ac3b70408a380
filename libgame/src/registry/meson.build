game_sources += files(
  'aliases.c',
  'check.c',
  'logic.c',
  'names.c',
  'registry.c',
  'schema.c',
  'templates.c',
)
