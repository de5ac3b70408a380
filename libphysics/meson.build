physics_include = include_directories('include')
physics_lib = static_library(
  'pawl-physics',
  files(
    'src/broadphase/broadphase.c',
    'src/broadphase/statics_build.c',
    'src/broadphase/statics_search.c',
    'src/broadphase/tree.c',
    'src/collision/contact_pairs.c',
    'src/collision/depenetration.c',
    'src/collision/overlap.c',
    'src/collision/query.c',
    'src/collision/sweeper.c',
    'src/controller/character_step.c',
    'src/controller/walk.c',
    'src/dynamics/body_step.c',
    'src/dynamics/contacts.c',
    'src/dynamics/continuous.c',
    'src/dynamics/neighbours.c',
    'src/dynamics/solver.c',
    'src/dynamics/waking.c',
    'src/geometry/minkowski.c',
    'src/objects/body.c',
    'src/objects/character.c',
    'src/objects/collider.c',
    'src/objects/jam.c',
    'src/objects/mover.c',
    'src/objects/world.c',
    'src/tables/rows.c',
  ),
  include_directories: [physics_include, include_directories('src')],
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
