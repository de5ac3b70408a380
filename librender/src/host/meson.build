render_sources += files('drop.c', 'frame.c', 'host.c', 'language.c', 'options.c', 'outputs.c', 'report.c', 'watch.c')
