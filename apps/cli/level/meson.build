cli_sources += files('check.c', 'commands.c', 'play.c')
cli_deps += shooter_dep
