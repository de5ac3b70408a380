foreach name : ['check', 'convert', 'level', 'samples', 'verdicts']
  test(name, find_program(name + '_test.sh'), args: pawl_exe, env: test_env, suite: 'cli', timeout: 120)
endforeach

# The first of these runs the programs that a profile names, and the second needs the built assets.
if not is_unix
  subdir_done()
endif
test('editor', find_program('editor_test.sh'), args: pawl_exe, env: test_env, suite: 'cli', timeout: 120)
make_keep = executable(
  'make-keep',
  files('../../bench/scene/carve.c', '../../bench/scene/keep.c', '../../bench/scene/main.c'),
  dependencies: core_dep,
)
test('shipped', find_program('shipped_test.sh'), args: [pawl_exe, make_keep], env: test_env, suite: 'cli', timeout: 240)
