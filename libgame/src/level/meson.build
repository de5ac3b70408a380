game_sources += files(
  'format.c',
  'hash.c',
  'level.c',
  'read.c',
  'solids.c',
  'value.c',
  'write.c',
)
