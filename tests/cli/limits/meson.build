# A sanitizer reserves more address space than the cap allows.
if get_option('b_sanitize') == 'none'
  test('limits', find_program('limits_test.sh'), args: pawl_exe, env: test_env, suite: 'cli', timeout: 120)
endif
