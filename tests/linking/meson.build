threads_test = executable('threads-test', 'threads_test.c', dependencies: [test_dep, runs_dep, threads_dep])
test('threads', threads_test, env: test_env, suite: 'linking', timeout: 120)

if with_render
  test(
    'own_libraries',
    executable(
      'own-libraries-test',
      'own_libraries_test.c',
      link_whole: render_lib,
      dependencies: [test_dep, render_dep, stb_dep],
    ),
    env: test_env,
    suite: 'linking',
  )
endif

# Sanitisers add nothing to these, and would need their flags.
cxx = find_program('c++', required: false)
if cxx.found() and get_option('b_sanitize') == 'none' and not meson.is_cross_build()
  test(
    'headers',
    find_program('headers_test.sh'),
    args: [cc.cmd_array()[-1], cxx.full_path(), with_render.to_string(), game_lib, match3_lib, physics_lib, core_lib],
    env: test_env,
    suite: ['linking', 'headers', 'long'],
    timeout: 300,
  )
endif
