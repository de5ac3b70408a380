cli_sources += files('allow.c', 'check.c', 'commands.c', 'map.c', 'play.c')
cli_deps += shooter_dep
