test(
  'stored',
  executable('stored_test', 'stored_test.c', dependencies: [test_dep, shooter_dep, match3_dep]),
  env: test_env,
  suite: 'stored',
)
