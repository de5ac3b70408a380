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
test(
  'whole_levels',
  find_program('whole_levels_test.sh'),
  args: [pawl_exe, make_keep],
  env: test_env,
  suite: ['cli', 'long'],
  timeout: 240,
)
foreach level : ['01', '02', '03', '04', '05']
  test(
    'campaign_' + level,
    find_program('campaign_test.sh'),
    args: [pawl_exe, meson.project_source_root() / 'apps/shooter/assets/levels' / level + '.map'],
    env: test_env,
    suite: ['cli', 'long'],
    timeout: 240,
  )
endforeach
