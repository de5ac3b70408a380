render_sources += files(
  'brush.c',
  'faces.c',
  'occlusion.c',
)
