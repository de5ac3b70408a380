shooter_sources += files('format.c', 'read.c', 'roster.c', 'schema.c')
shooter_sources += custom_target(
  input: 'roster.json',
  output: 'roster_json.c',
  command: [find_program('embed.sh'), '@INPUT@'],
  capture: true,
)
