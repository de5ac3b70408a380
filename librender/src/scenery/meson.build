render_sources += files(
  'brush.c',
  'faces.c',
  'occlusion.c',
  'outline.c',
  'rays.c',
)
