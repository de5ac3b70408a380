physics_include = include_directories('include')
physics_lib = static_library(
  'pawl-physics',
  files(
    'src/body.c',
    'src/body_step.c',
    'src/character.c',
    'src/character_step.c',
    'src/collider.c',
    'src/contacts.c',
    'src/guard.c',
    'src/hull.c',
    'src/index.c',
    'src/jam.c',
    'src/mover.c',
    'src/neighbours.c',
    'src/overlap.c',
    'src/probe.c',
    'src/probe_settle.c',
    'src/query.c',
    'src/rows.c',
    'src/solver.c',
    'src/statics_build.c',
    'src/statics_search.c',
    'src/tree.c',
    'src/waking.c',
    'src/walk.c',
    'src/world.c',
  ),
  include_directories: physics_include,
  dependencies: core_dep,
  install: with_install,
)
physics_dep = declare_dependency(
  link_with: physics_lib,
  include_directories: physics_include,
  dependencies: core_dep,
)
meson.override_dependency('pawl-physics', physics_dep)
libraries += {'physics': physics_lib}
