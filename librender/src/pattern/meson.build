render_sources += files(
  'details.c',
  'names.c',
  'noise.c',
  'pattern.c',
  'textures.c',
)
