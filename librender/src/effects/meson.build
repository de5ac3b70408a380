render_sources += files(
  'effects.c',
)
