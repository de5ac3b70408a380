render_sources += files(
  'layout_draw.c',
  'layout_read.c',
  'text_edit.c',
  'ui.c',
  'ui_input.c',
)
