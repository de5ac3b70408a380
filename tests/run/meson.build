test('run-script', find_program('versions_test.sh'), env: test_env, suite: 'run', timeout: 60)
