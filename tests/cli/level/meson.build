foreach name : ['level', 'samples']
  test(name, find_program(name + '_test.sh'), args: pawl_exe, env: test_env, suite: 'cli', timeout: 120)
endforeach
