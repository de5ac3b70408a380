render_sources += files(
  'layout_draw.c',
  'layout_read.c',
  'ui.c',
  'ui_input.c',
)
