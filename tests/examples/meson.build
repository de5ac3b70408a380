test(
  'platformer',
  executable('platformer_test', 'platformer_test.c', dependencies: [world_dep, platformer_dep]),
  env: test_env,
  suite: 'examples',
)

racing_test = executable('racing_test', 'racing_test.c', dependencies: [test_dep, racing_dep])
test('racing', racing_test, env: test_env, suite: 'examples', timeout: 120)

if with_render
  test(
    'windows',
    executable('windows_test', 'windows_test.c', dependencies: windowed_dep),
    args: [walk_exe, menus_exe, platformer_exe, platformer_tool, racing_exe, racing_tool],
    depends: [platformer_assets, racing_assets],
    env: windowed_env,
    suite: 'examples',
    timeout: 180,
  )
endif
