shooter_sources += files('bot.c', 'fight.c')
