render_sources += files(
  'settings.c',
  'settings_file.c',
  'settings_screen.c',
  'standard.c',
)
