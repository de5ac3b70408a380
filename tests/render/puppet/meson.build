puppet_test = executable('puppet_test', 'puppet_test.c', dependencies: windowed_dep)
test('puppet', puppet_test, env: windowed_env, suite: 'puppet', timeout: 120)
