physics_tests = executable(
  'test-physics',
  files(
    'convex_oracle.c',
    'main.c',
    'oracle.c',
    'scene.c',
    'test_bodies.c',
    'test_brushes.c',
    'test_character.c',
    'test_compounds.c',
    'test_contacts.c',
    'test_convex_queries.c',
    'test_momentum.c',
    'test_movers.c',
    'test_overlaps.c',
    'test_queries.c',
    'test_soak.c',
    'test_stairs.c',
    'test_terrain.c',
    'test_triangles.c',
    'test_world.c',
  ),
  dependencies: [physics_dep, test_dep, threads_dep],
)
foreach group : ['world', 'queries', 'overlaps', 'character', 'terrain', 'stairs', 'momentum', 'movers', 'bodies', 'contacts', 'soak',
                 'convex_queries', 'brushes', 'compounds', 'triangles']
  test(group, physics_tests, args: group, env: test_env, suite: 'physics', timeout: 120)
endforeach
# What holds among boxes and wedges must hold among their hulls and their triangles, and for a capsule at any yaw.
foreach mode, groups : {'convex': ['character', 'terrain', 'stairs', 'momentum', 'movers', 'bodies', 'contacts'], 'mesh': ['character', 'terrain', 'stairs', 'momentum', 'movers', 'bodies'], 'turned': ['terrain', 'stairs', 'soak']}
  foreach group : groups
    suite = group == 'soak' ? ['physics', 'long'] : ['physics']
    test(group + '_' + mode, physics_tests, args: [group, mode], env: test_env, suite: suite, timeout: 120)
  endforeach
endforeach

test('alone', executable('physics-alone', 'alone.c', dependencies: physics_dep), env: test_env, suite: 'physics')
