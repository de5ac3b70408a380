render_sources += files(
  'menu.c',
  'page_draw.c',
  'page_layout.c',
  'rows.c',
  'theme.c',
)
