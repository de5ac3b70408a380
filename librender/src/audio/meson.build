render_sources += files('audio.c', 'device.c', 'music.c', 'sounds.c', 'tuning.c', 'voices.c')
