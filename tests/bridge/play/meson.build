# Runs a game of pawl_play a frame at a time, and sees its private parts.
play_driver_include = include_directories('.', '../../../librender/bridge/src/play')
play_driver_deps = [bridge_dep, fake_glfw_dep, glfw_dep, windowed_dep]
play_driver_dep = declare_dependency(
  link_whole: static_library(
    'play-driver',
    'driver.c',
    include_directories: play_driver_include,
    dependencies: [bridge_dep, fake_glfw_dep.partial_dependency(includes: true), glfw_dep, windowed_dep],
  ),
  include_directories: play_driver_include,
  dependencies: play_driver_deps,
  link_args: '-Wl,--wrap=pawl_stderr_log,--wrap=pawl_menu_captioned,--wrap=pawl_menu_entry',
)

# These open many small windows, so compiling shaders costs more than running them.
play_env = windowed_env
play_env.set('GALLIVM_PERF', 'nopt')

test(
  'bridge-play',
  executable(
    'play-test',
    files(
      'campaign_test.c',
      'comfort_test.c',
      'file_test.c',
      'main.c',
      'parts_test.c',
      'progress_test.c',
      'split_test.c',
      'tiny_game.c',
      'verdict_test.c',
    ),
    dependencies: [play_driver_dep, render_gl_dep],
  ),
  env: play_env,
  suite: ['bridge'] + long_unless_sanitized,
  timeout: 600,
)

# A session keeps real time, so these mostly wait.
test(
  'bridge-online',
  executable('online-test', 'online_test.c', 'tiny_game.c', dependencies: play_driver_dep),
  env: play_env,
  suite: 'bridge',
  timeout: 300,
)
