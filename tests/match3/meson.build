match3_support_lib = static_library(
  'match3-test-support',
  files('featured_stage.c', 'reference.c', 'stages.c'),
  dependencies: [match3_dep, test_dep],
)

foreach name : ['rules', 'play', 'stage', 'game', 'bots', 'modern', 'modern_play', 'features']
  exe = executable(name + '_test', name + '_test.c', link_with: match3_support_lib, dependencies: [match3_dep, test_dep])
  test(name, exe, env: test_env, suite: 'match3', timeout: 180)
  if name == 'modern_play'
    test('modern_soak', exe, args: '4000', env: test_env, suite: ['match3', 'long'], timeout: 300)
  endif
endforeach
