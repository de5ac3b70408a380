render_sources += files('audio.c', 'device.c', 'music.c', 'sounds.c', 'tuning.c', 'voices.c')
render_deps += [dependency('openal', include_type: 'system'), dependency('sndfile'), dependency('dl')]
