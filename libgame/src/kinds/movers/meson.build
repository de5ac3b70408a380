game_sources += files('controls.c', 'kinds.c', 'motion.c', 'path.c', 'plan.c', )
