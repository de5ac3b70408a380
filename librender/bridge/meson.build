bridge_include = include_directories('include')
bridge_lib = static_library(
  'pawl-bridge',
  files(
    'src/control_names.c',
    'src/debug.c',
    'src/feed.c',
    'src/key_tint.c',
    'src/level_scenery.c',
    'src/level_view.c',
    'src/poses.c',
    'src/prop_drawing.c',
    'src/prop_shapes.c',
    'src/props.c',
  ),
  include_directories: bridge_include,
  dependencies: [game_dep, render_dep],
  install: with_install,
)
bridge_dep = declare_dependency(
  link_with: bridge_lib,
  include_directories: bridge_include,
  dependencies: [game_dep, render_dep],
)
meson.override_dependency('pawl-bridge', bridge_dep)
libraries += {'bridge': bridge_lib}
