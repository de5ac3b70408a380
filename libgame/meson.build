game_sources = files(
  'actors/actor.c',
  'actors/health.c',
  'actors/player.c',
  'actors/steering.c',
  'actors/walker.c',
  'input/clock.c',
  'input/controls.c',
  'input/input.c',
  'input/script.c',
  'kinds/crate.c',
  'kinds/exit.c',
  'kinds/key.c',
  'kinds/light_fixture.c',
  'kinds/mover.c',
  'kinds/registry.c',
  'kinds/relay.c',
  'level/check.c',
  'level/files.c',
  'level/format.c',
  'level/hash.c',
  'level/level.c',
  'level/looks.c',
  'level/names.c',
  'level/placement.c',
  'level/read.c',
  'level/schema.c',
  'level/solids.c',
  'level/targets.c',
  'level/validate.c',
  'level/value.c',
  'level/write.c',
  'sim/component.c',
  'sim/content.c',
  'sim/entity.c',
  'sim/event.c',
  'sim/keys.c',
  'sim/mechanism.c',
  'sim/recording.c',
  'sim/sim.c',
  'sim/step.c',
  'sim/tables.c',
  'sim/timer.c',
  'sim/tuning.c',
  'sim/view.c',
)
subdir('nav')
subdir('route')

game_include = include_directories('include')
game_lib = static_library(
  'pawl-game',
  game_sources,
  include_directories: game_include,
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
