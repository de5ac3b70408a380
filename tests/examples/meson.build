test(
  'platformer',
  executable('platformer_test', 'platformer_test.c', dependencies: [world_dep, platformer_dep]),
  env: test_env,
  suite: 'examples',
)

if with_render
  test(
    'windows',
    executable('windows_test', 'windows_test.c', dependencies: windowed_dep),
    args: [walk_exe, menus_exe, platformer_exe, platformer_tool],
    depends: platformer_assets,
    env: windowed_env,
    suite: 'examples',
    timeout: 180,
  )
endif
