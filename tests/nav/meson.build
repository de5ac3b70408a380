test(
  'navigation',
  executable(
    'nav-test',
    files(
      'bake_test.c',
      'chase.c',
      'clutter_test.c',
      'convex_test.c',
      'main.c',
      'obstacle_test.c',
      'overlay_test.c',
      'reference_test.c',
      'scene.c',
      'tour.c',
      'walk_test.c',
    ),
    include_directories: include_directories('../../libgame/src'),
    dependencies: [test_dep, game_dep],
  ),
  env: test_env,
  suite: 'nav',
  timeout: 120,
)
