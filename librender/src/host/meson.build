render_sources += files('frame.c', 'host.c', 'language.c', 'options.c', 'outputs.c', 'report.c', 'watch.c')
