render_sources += files(
  'builder.c',
  'round.c',
)
