match3_include = include_directories('include')
match3_lib = static_library(
  'pawl-match3',
  files(
    'src/stage/flow.c',
    'src/stage/read.c',
    'src/stage/read_elements.c',
    'src/stage/read_features.c',
    'src/stage/read_objectives.c',
    'src/stage/stage.c',
    'src/stage/unused_keys.c',
    'src/rules/goals.c',
    'src/rules/narrow.c',
    'src/rules/observer.c',
    'src/rules/plain_narrow.c',
    'src/rules/plain_wide.c',
    'src/rules/turn.c',
    'src/rules/wide.c',
    'src/board/board.c',
    'src/board/check.c',
    'src/board/stage_check.c',
    'src/board/winnable.c',
    'src/board/worked_turn.c',
    'src/game/game.c',
    'src/game/replay.c',
    'src/game/tables.c',
    'src/show/choreography.c',
    'src/show/falls.c',
    'src/show/hits.c',
    'src/show/show.c',
    'src/bots/bot.c',
    'src/bots/evaluation.c',
    'src/bots/rating.c',
    'src/bots/rating_html.c',
    'src/bots/tuning.c',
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
