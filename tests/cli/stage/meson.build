test('stage', find_program('stage_test.sh'), args: pawl_exe, env: test_env, suite: ['cli', 'match3'], timeout: 120)
