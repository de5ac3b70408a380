shooter_sources += files('bot.c', 'dodge.c', 'fight.c')
