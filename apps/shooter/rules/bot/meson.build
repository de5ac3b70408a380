shooter_sources += files('arsenal.c', 'bot.c', 'dodge.c', 'duellist.c', 'fight.c', 'match_bots.c', 'roaming.c')
