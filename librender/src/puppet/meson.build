render_sources += files('clips.c', 'load.c', 'pose.c', 'shapes.c')
