shooter_sources = files(
  'attack.c',
  'barrel.c',
  'gifts.c',
  'grenade.c',
  'inventory.c',
  'loadout.c',
  'match.c',
  'mode.c',
  'note.c',
  'pickup.c',
  'projectile.c',
  'quake_classes.c',
  'rules.c',
  'score.c',
  'secret.c',
  'spawner.c',
  'stopwatch.c',
  'taking.c',
  'trap.c',
)
subdir('bot')
subdir('monsters')
subdir('roster')

shooter_include = include_directories('include')
shooter_lib = static_library(
  'shooter-rules',
  shooter_sources,
  include_directories: shooter_include,
  dependencies: game_dep,
)
shooter_dep = declare_dependency(
  link_with: shooter_lib,
  include_directories: shooter_include,
  dependencies: game_dep,
)
