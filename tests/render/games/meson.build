test(
  'games-devices',
  executable('games-test', 'games_test.c', dependencies: windowed_dep),
  args: [match3_exe, shooter_exe],
  env: windowed_env,
  suite: 'render',
  timeout: 180,
)
