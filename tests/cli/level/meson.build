foreach name : ['check', 'convert', 'editor', 'level', 'samples', 'verdicts']
  test(name, find_program(name + '_test.sh'), args: pawl_exe, env: test_env, suite: 'cli', timeout: 120)
endforeach

make_keep = executable(
  'make-keep',
  files('../../bench/scene/carve.c', '../../bench/scene/keep.c', '../../bench/scene/main.c'),
  dependencies: core_dep,
)
test('shipped', find_program('shipped_test.sh'), args: [pawl_exe, make_keep], env: test_env, suite: 'cli', timeout: 240)
