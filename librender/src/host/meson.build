render_sources += files('watch.c')
