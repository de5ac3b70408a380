test(
  'platformer',
  executable('platformer_test', 'platformer_test.c', dependencies: [world_dep, platformer_dep]),
  env: test_env,
  suite: 'examples',
)
