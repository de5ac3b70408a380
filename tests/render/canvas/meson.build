test(
  'window-and-canvas',
  executable(
    'test-canvas',
    files(
      'canvas_test.c',
      'fixture.c',
      'image_test.c',
      'layout_test.c',
      'main.c',
      'motion_test.c',
      'text_test.c',
      'ui_test.c',
      'window_test.c',
    ),
    dependencies: [windowed_dep, fake_glfw_dep, render_gl_dep],
  ),
  env: windowed_env,
  suite: 'render',
  timeout: 180,
)
