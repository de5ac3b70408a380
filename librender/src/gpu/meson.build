render_sources += files(
  'gpu.c',
  'texture.c',
)
