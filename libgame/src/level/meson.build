game_sources += files(
  'brush.c',
  'brush_colliders.c',
  'format.c',
  'hash.c',
  'level.c',
  'locate.c',
  'read.c',
  'value.c',
  'version.c',
  'write.c',
  'writer.c',
)
