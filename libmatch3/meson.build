match3_include = include_directories('include')
match3_lib = static_library(
  'pawl-match3',
  files(
    'src/board.c',
    'src/board_check.c',
    'src/bot.c',
    'src/game.c',
    'src/rating.c',
    'src/rating_html.c',
    'src/replay.c',
    'src/rules/narrow.c',
    'src/rules/wide.c',
    'src/stage.c',
    'src/stage_check.c',
    'src/stage_read.c',
    'src/stage_unused.c',
    'src/tuning.c',
    'src/turn.c',
    'src/witness.c',
    'src/worked_turn.c',
  ),
  # Wide boards pass 32-byte vectors, but only between static functions, where no ABI applies.
  c_args: cc.get_supported_arguments('-Wno-psabi'),
  include_directories: match3_include,
  dependencies: [core_dep, threads_dep],
  install: with_install,
)
match3_dep = declare_dependency(
  link_with: match3_lib,
  include_directories: match3_include,
  dependencies: [core_dep, threads_dep],
)
meson.override_dependency('pawl-match3', match3_dep)
libraries += {'match3': match3_lib}
