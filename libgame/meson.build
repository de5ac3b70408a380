game_sources = []
# Each folder uses only those before it.
subdir('src/level')
subdir('src/registry')
subdir('src/map')
subdir('src/input')
subdir('src/util')
subdir('src/nav')
subdir('src/sim')
subdir('src/actors')
subdir('src/kinds')
subdir('src/validate')
subdir('src/runtime')
subdir('src/route')

game_include = include_directories('include')
game_lib = static_library(
  'pawl-game',
  game_sources,
  include_directories: [game_include, include_directories('src')],
  dependencies: physics_dep,
  install: with_install,
)
game_dep = declare_dependency(
  link_with: game_lib,
  include_directories: game_include,
  dependencies: physics_dep,
)
meson.override_dependency('pawl-game', game_dep)
libraries += {'game': game_lib}
