render_sources += files(
  'names.c',
  'noise.c',
  'pattern.c',
  'textures.c',
)
