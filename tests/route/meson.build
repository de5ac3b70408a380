route_test = executable(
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
    'tour_test.c',
    'trial.c',
  ),
  dependencies: world_dep,
)
test('proof', route_test, env: test_env, suite: 'route', timeout: 120)
test('proof_long', route_test, args: 'long', env: test_env, suite: ['route', 'long'], timeout: 600)

test(
  'proof_of_maps',
  executable('real-maps-test', 'real_maps_test.c', dependencies: [shooter_dep, test_dep]),
  env: test_env,
  suite: 'route',
  timeout: 120,
)
