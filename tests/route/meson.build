test(
  'proof',
  executable(
    'route-test',
    files('jumble_test.c', 'main.c', 'maker.c', 'planted_test.c', 'proof_test.c', 'stages.c'),
    dependencies: world_dep,
  ),
  env: test_env,
  suite: 'route',
  timeout: 240,
)
