game_sources += files(
  'brush.c',
  'brush_colliders.c',
  'format.c',
  'hash.c',
  'level.c',
  'read.c',
  'value.c',
  'write.c',
)
