if not is_unix # the scripts are the same for every system
  subdir_done()
endif

test('run-script', find_program('versions_test.sh'), env: test_env, suite: 'run', timeout: 60)
