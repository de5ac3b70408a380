match3_support_lib = static_library(
  'match3-test-support',
  files('reference.c', 'stages.c'),
  dependencies: [match3_dep, test_dep],
)

foreach name : ['rules', 'play', 'stage', 'game', 'bots']
  test(
    name,
    executable(name + '_test', name + '_test.c', link_with: match3_support_lib, dependencies: [match3_dep, test_dep]),
    env: test_env,
    suite: 'match3',
    timeout: 180,
  )
endforeach
