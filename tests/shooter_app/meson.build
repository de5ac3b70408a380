# It runs the game a frame at a time, with the built assets and a pretend gamepad.
shooter_app_test = executable(
  'shooter_app_test',
  files(
    'bot_test.c',
    'command_test.c',
    'feedback_test.c',
    'main.c',
    'match_test.c',
    'menu_test.c',
    'play_test.c',
    'save_test.c',
    'shooter_driver.c',
    'upgrade_test.c',
  ),
  include_directories: '../../librender/src',
  dependencies: [play_driver_dep, shooter_window_dep],
)

foreach group : ['devices', 'saves', 'bot']
  test(
    'shooter_app_' + group,
    shooter_app_test,
    args: [shooter_exe, pawl_exe, group],
    env: play_env,
    suite: ['shooter_app'] + (group == 'saves' ? long_unless_sanitized : ['long']),
    timeout: 600,
  )
endforeach

test(
  'shooter_app_match',
  shooter_app_test,
  args: [shooter_exe, pawl_exe, 'match'],
  env: play_env,
  suite: ['shooter_app', 'long'],
  timeout: 600,
)

test(
  'shooter_app_feedback',
  shooter_app_test,
  args: [shooter_exe, pawl_exe, 'feedback'],
  env: play_env,
  suite: ['shooter_app', 'long'],
  timeout: 120,
)

test(
  'shooter_art',
  executable('shooter_art_test', 'art_test.c', dependencies: [windowed_dep, shooter_window_dep]),
  env: windowed_env,
  suite: 'shooter_app',
  timeout: 120,
)
