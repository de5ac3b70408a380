test(
  'proof',
  executable(
    'route-test',
    files(
      'cause_test.c',
      'feat_test.c',
      'flaw_test.c',
      'jumble_test.c',
      'machine_test.c',
      'main.c',
      'maker.c',
      'planted_test.c',
      'proof_test.c',
      'sections.c',
      'trial.c',
    ),
    dependencies: world_dep,
  ),
  env: test_env,
  suite: 'route',
  timeout: 240,
)
