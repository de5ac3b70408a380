synth_test = executable('synth_test', 'synth_test.c', dependencies: [test_dep, dependency('sndfile')])
test(
  'synth',
  synth_test,
  args: [synth_exe, meson.project_build_root()],
  depends: [match3_sound, shooter_sound],
  env: test_env,
  suite: 'audio',
)
test('synth_program', find_program('program_test.sh'), args: synth_exe, env: test_env, suite: 'cli')
test('terrain_recipes', find_program('terrain_test.sh'), args: paint_terrain_exe, env: test_env, suite: 'cli')
test('patterns', find_program('patterns_test.sh'), args: paint_textures_exe, env: test_env, suite: 'cli')
test(
  'mix',
  executable('mix_test', 'mix_test.c', dependencies: [test_dep, render_dep, ebur128_dep]),
  args: meson.project_build_root(),
  depends: [match3_sound, shooter_sound],
  env: test_env,
  suite: 'audio',
)
