game_sources += files('controls.c', 'for_actors.c', 'kinds.c', 'motion.c', 'path.c', 'plan.c', )
