game_sources += files(
  'brushes.c',
  'editor_classes.c',
  'entities.c',
  'keys.c',
  'layers.c',
  'lights.c',
  'parse.c',
  'read.c',
  'scanner.c',
  'settle.c',
  'textures.c',
  'values.c',
)
