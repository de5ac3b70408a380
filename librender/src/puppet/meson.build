render_sources += files('clips.c', 'creases.c', 'fall.c', 'load.c', 'loft.c', 'model_puppet.c',
                        'paints.c', 'pose.c', 'shapes.c', 'sources.c', )
