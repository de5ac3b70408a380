party_include = include_directories('.', '../../libcore/src')
party_dep = declare_dependency(
  link_with: static_library(
    'party',
    files('party.c', 'rink.c'),
    include_directories: party_include,
    dependencies: core_dep,
  ),
  include_directories: party_include,
  dependencies: core_dep,
)

session_tests = executable(
  'session-tests',
  files(
    'admission_test.c',
    'desync_test.c',
    'link_test.c',
    'main.c',
    'packing_test.c',
    'play_test.c',
    'seat_test.c',
    'soak_test.c',
    'world_test.c',
  ),
  dependencies: [test_dep, party_dep],
)
test('session', session_tests, env: test_env, suite: 'session', timeout: 120)
test(
  'session-hour',
  session_tests,
  args: 'hour',
  env: test_env,
  suite: ['session', 'long'],
  timeout: 600,
)
