render_sources += files(
  'clipboard.c',
  'gamepad.c',
  'gamepad_mappings.c',
  'gl.c',
  'keys.c',
  'window.c',
  'window_events.c',
  'window_screen.c',
)
