platformer_game_dep = dependency('pawl-game')
platformer_lib = static_library(
  'platformer',
  files('enemy.c', 'items.c', 'rules.c', 'runner.c'),
  dependencies: platformer_game_dep,
)
platformer_dep = declare_dependency(
  link_with: platformer_lib,
  include_directories: include_directories('.'),
  dependencies: platformer_game_dep,
)

platformer_tool = executable('platformer-tool', 'tool.c', dependencies: [platformer_dep, dependency('pawl-tool')])
platformer_level = files('../assets/levels/islands.json')
test('platformer_check', platformer_tool, args: ['level', 'check', platformer_level], suite: 'examples')
test(
  'platformer_level',
  platformer_tool,
  args: ['level', 'play', platformer_level, '--inputs', files('../assets/levels/islands.jsonl'), '--expect', 'complete'],
  suite: 'examples',
)

platformer_bridge_dep = dependency('pawl-bridge', required: false)
if platformer_bridge_dep.found()
  platformer_exe = executable(
    'platformer',
    files('look.c', 'main.c'),
    dependencies: [platformer_dep, platformer_bridge_dep],
    win_subsystem: 'windows', # which opens no console there
    install: meson.project_name() == 'platformer', # and not as one of Pawl's examples
  )
endif
