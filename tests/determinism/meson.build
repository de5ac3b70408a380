runs_dep = declare_dependency(
  link_with: static_library(
    'runs',
    files('level_run.c', 'match_run.c', 'race_run.c', 'runs.c', 'stage_run.c'),
    dependencies: [match3_dep, racing_dep, shooter_dep],
  ),
  include_directories: include_directories('.'),
  dependencies: [match3_dep, racing_dep, shooter_dep],
)

golden = executable('golden', 'golden.c', dependencies: [runs_dep, host_modes_dep])
golden_folders = [meson.current_source_dir(), meson.current_source_dir() / 'golden']
# Another mode runs the same code, so a sanitizer need see only one.
modes = get_option('b_sanitize') == 'none' ? ['--every-mode'] : []
test('golden', golden, args: ['verify', golden_folders, modes], env: test_env, suite: 'determinism')
if host_machine.cpu_family() != 'wasm32' # which has one mode
  test(
    'golden_in_fast_math_host',
    executable('golden-fast-math', 'golden.c', link_args: '-ffast-math', dependencies: [runs_dep, host_modes_dep]),
    args: ['verify', golden_folders, '--fast-math'],
    env: test_env,
    suite: 'determinism',
  )
endif
run_target('record-golden', command: [golden, 'record', golden_folders])

test(
  'games',
  executable('games-test', 'games_test.c', dependencies: [test_dep, runs_dep]),
  env: test_env,
  suite: 'determinism',
)

test(
  'keeping',
  executable('keeping-test', 'keeping_test.c', dependencies: [test_dep, match3_dep, shooter_dep]),
  env: test_env,
  suite: 'determinism',
  timeout: 120,
)
