render_sources += files('events.c', 'gl.c', 'keys.c', 'window.c')
