render_sources += files('frame.c', 'host.c', 'options.c', 'outputs.c', 'report.c', 'watch.c')
