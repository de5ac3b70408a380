yard_dep = declare_dependency(
  link_with: static_library('yard', files('yard.c'), dependencies: core_dep),
  include_directories: include_directories('.'),
  dependencies: core_dep,
)

test(
  'core',
  executable(
    'core-tests',
    files(
      'check_test.c',
      'convex_test.c',
      'delta_test.c',
      'event_log_test.c',
      'file_test.c',
      'float_mode_test.c',
      'json_test.c',
      'main.c',
      'math_test.c',
      'memory_test.c',
      'messages_test.c',
      'recording_test.c',
      'replay_test.c',
      'rollback_test.c',
      'round_trip_test.c',
      'sample.c',
      'save_test.c',
      'settings_test.c',
      'state_test.c',
      'stream_test.c',
      'take.c',
      'versions_test.c',
    ),
    dependencies: [test_dep, yard_dep],
  ),
  env: test_env,
  suite: 'core',
)
