match3_paths = [
  '-DMATCH3_ASSETS="@0@"'.format(match3_assets_dir),
  '-DMATCH3_PROGRAM="@0@"'.format(match3_exe.full_path()),
]
match3_rig_lib = static_library(
  'match3-rig',
  files('rig.c', 'stages.c'),
  c_args: match3_paths,
  dependencies: [match3_app_dep, windowed_dep],
)
match3_rig_dep = declare_dependency(
  link_with: match3_rig_lib,
  include_directories: include_directories('.'),
  compile_args: match3_paths,
  dependencies: [match3_app_dep, windowed_dep],
)

listen_to_sound = [
  '-Wl,--wrap=pawl_audio_play,--wrap=pawl_audio_play_with',
  '-Wl,--wrap=alcOpenDevice,--wrap=alcGetIntegerv',
]
match3_app_tests = {
  'model': files(
    'campaign_test.c',
    'controls_test.c',
    'model_main.c',
    'profile_test.c',
    'progress_test.c',
    'saved_games_test.c',
    'session_test.c',
    'show_test.c',
  ),
  'screens': files('screens_test.c'),
  'effects': files('effects_test.c'),
  'own-game': files('own_game_test.c'),
  'program': files('program_test.c'),
}
match3_long = {'effects': ['long'], 'program': ['long'], 'screens': long_unless_sanitized}
foreach name, sources : match3_app_tests
  test(
    'match3-' + name,
    executable(
      'test-match3-' + name,
      sources,
      dependencies: [match3_rig_dep, fake_glfw_dep, dependency('openal')],
      link_args: name == 'screens' ? listen_to_sound : [],
    ),
    env: name == 'model' ? test_env : windowed_env,
    depends: match3_exe,
    suite: ['match3-app'] + match3_long.get(name, []),
    timeout: 300,
  )
endforeach

test(
  'match3-tutorial',
  find_program('tutorial_test.sh'),
  args: [pawl_exe, synth_exe, match3_exe],
  env: windowed_env,
  suite: ['match3-app', 'docs'],
  timeout: 120,
)
