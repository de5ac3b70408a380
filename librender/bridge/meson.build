bridge_include = include_directories('include')
bridge_lib = static_library(
  'pawl-bridge',
  files(
    'src/devices/bindings.c',
    'src/devices/bindings_screen.c',
    'src/devices/control_names.c',
    'src/devices/feed.c',
    'src/saves/autosave.c',
    'src/saves/run.c',
    'src/saves/run_saves.c',
    'src/saves/save_slots.c',
    'src/saves/saved_game.c',
    'src/view/debug.c',
    'src/view/follow_camera.c',
    'src/view/key_tint.c',
    'src/view/level_scenery.c',
    'src/view/level_view.c',
    'src/view/messages.c',
    'src/view/poses.c',
    'src/view/prop_drawing.c',
    'src/view/prop_shapes.c',
    'src/view/props.c',
  ),
  include_directories: bridge_include,
  dependencies: [game_dep, render_dep, threads_dep],
  install: with_install,
)
bridge_dep = declare_dependency(
  link_with: bridge_lib,
  include_directories: bridge_include,
  dependencies: [game_dep, render_dep, threads_dep],
)
meson.override_dependency('pawl-bridge', bridge_dep)
libraries += {'bridge': bridge_lib}
