cli_sources += files('check.c', 'commands.c', 'play.c', 'rate.c', 'shared.c', 'tune.c', 'turns.c')
cli_deps += match3_dep
