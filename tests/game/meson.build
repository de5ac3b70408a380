world_lib = static_library('test-world', files('world.c'), dependencies: [game_dep, test_dep])
world_dep = declare_dependency(
  link_with: world_lib,
  include_directories: include_directories('.'),
  dependencies: [game_dep, test_dep],
)

foreach name : [
  'ability',
  'actor',
  'body',
  'convex_level',
  'crush',
  'door',
  'entity',
  'event',
  'extension',
  'input',
  'level',
  'level_save',
  'logic',
  'map_writing',
  'mechanism',
  'mover',
  'mover_path',
  'mover_soak',
  'player',
  'rides',
  'seat',
  'soak',
  'spawn',
  'start',
  'validate',
  'volume',
  'wrapper',
]
  test(
    name,
    executable(name + '_test', name + '_test.c', dependencies: world_dep),
    env: test_env,
    suite: 'game',
    timeout: 120,
  )
endforeach

terrain_test = executable('terrain_test', 'terrain_test.c', dependencies: world_dep)
test('level_terrain', terrain_test, env: test_env, suite: 'game', timeout: 120)
test('level_terrain_long', terrain_test, args: 'long', env: test_env, suite: ['game', 'long'], timeout: 300)
