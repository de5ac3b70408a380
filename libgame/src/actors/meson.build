game_sources += files(
  'actor.c',
  'braking.c',
  'health.c',
  'obstacles.c',
  'player.c',
  'player_start.c',
  'seats.c',
  'steering.c',
  'swimming.c',
  'use.c',
  'walker.c',
  'weak_spot.c',
)
