render_sources += files('clips.c', 'load.c', 'model_puppet.c', 'pose.c', 'shapes.c')
