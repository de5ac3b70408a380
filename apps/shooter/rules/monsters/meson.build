shooter_sources += files('boss.c', 'leap.c', 'monster.c', 'moves.c', 'patrol.c', 'shock.c', 'summon.c', 'tactics.c')
