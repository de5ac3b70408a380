render_sources += files(
  'bvh.c',
  'camera.c',
  'frustum.c',
  'polygon.c',
  'transform.c',
)
