test('stage', find_program('stage_test.sh'), args: pawl_exe, env: test_env, suite: ['cli', 'match3'], timeout: 120)
if is_unix # the games are the same on every system
  test('campaign', find_program('campaign_test.sh'), args: pawl_exe, env: test_env, suite: ['match3', 'long'], timeout: 300)
endif
