test(
  'host',
  executable(
    'test-host',
    files('drop_test.c', 'files_test.c', 'finger_test.c', 'host_test.c', 'main.c', 'output_test.c', 'typing_test.c'),
    dependencies: [windowed_dep, render_gl_dep],
  ),
  args: [hello_exe, executable('probe', 'probe.c', dependencies: render_dep)],
  env: windowed_env,
  suite: ['render'] + long_unless_sanitized,
  timeout: 180,
)
