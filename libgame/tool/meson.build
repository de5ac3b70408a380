tool_include = include_directories('include')
tool_lib = static_library(
  'pawl-tool',
  files(
    'src/bot.c',
    'src/level_check.c',
    'src/level_convert.c',
    'src/level_editor_config.c',
    'src/level_map.c',
    'src/level_play.c',
    'src/levels.c',
    'src/net_host.c',
    'src/net_join.c',
    'src/net_match.c',
    'src/replay_compare.c',
    'src/replay_trim.c',
    'src/start_options.c',
    'src/tool.c',
    'src/viewing.c',
  ),
  include_directories: tool_include,
  dependencies: [cli_dep, game_dep, net_dep],
  install: with_install,
)
tool_dep = declare_dependency(
  link_with: tool_lib,
  include_directories: tool_include,
  dependencies: [cli_dep, game_dep, net_dep],
)
meson.override_dependency('pawl-tool', tool_dep)
libraries += {'tool': tool_lib}
