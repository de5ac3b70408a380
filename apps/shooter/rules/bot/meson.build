shooter_sources += files('bot.c', 'dodge.c', 'duellist.c', 'fight.c', 'match_bots.c', 'roaming.c')
