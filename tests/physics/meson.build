physics_tests = executable(
  'test-physics',
  files(
    'main.c',
    'oracle.c',
    'scene.c',
    'test_bodies.c',
    'test_character.c',
    'test_contacts.c',
    'test_momentum.c',
    'test_movers.c',
    'test_overlaps.c',
    'test_queries.c',
    'test_soak.c',
    'test_stairs.c',
    'test_terrain.c',
    'test_world.c',
  ),
  dependencies: [physics_dep, test_dep, threads_dep],
)
foreach group : ['world', 'queries', 'overlaps', 'character', 'terrain', 'stairs', 'momentum', 'movers', 'bodies', 'contacts', 'soak']
  test(group, physics_tests, args: group, env: test_env, suite: 'physics', timeout: 120)
endforeach

test('alone', executable('physics-alone', 'alone.c', dependencies: physics_dep), env: test_env, suite: 'physics')
