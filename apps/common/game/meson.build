game_host_lib = static_library(
  'game-host',
  files('file_watch.c', 'game_host.c', 'game_options.c'),
  dependencies: [cli_dep, render_dep],
)
game_host_dep = declare_dependency(
  link_with: game_host_lib,
  include_directories: include_directories('.'),
  dependencies: [cli_dep, render_dep],
)
