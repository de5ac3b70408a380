render_sources += files(
  'image.c',
)
