subdir('stage')
subdir('level')
subdir('replay')
subdir('foreign')
test('arguments', executable('arguments-test', 'arguments_test.c', dependencies: [test_dep, cli_dep]), suite: 'cli')
test('names', find_program('names_test.sh'), args: pawl_exe, env: test_env, suite: 'cli')
# These need signals, symbolic links, /dev/full and ulimit.
if is_unix
  subdir('limits')
  test('outputs', find_program('outputs_test.sh'), args: pawl_exe, env: test_env, suite: 'cli', timeout: 120)
endif
