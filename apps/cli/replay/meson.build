cli_sources += files('commands.c', 'trim.c', 'viewing.c')
cli_deps += [match3_dep, shooter_dep]
