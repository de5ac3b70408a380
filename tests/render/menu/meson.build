menu_driver_dep = declare_dependency(
  link_with: static_library('menu-driver', 'menu_driver.c', dependencies: windowed_dep),
  include_directories: include_directories('.'),
  dependencies: windowed_dep,
)

foreach name : ['menu', 'text_field', 'settings']
  test(
    name.replace('_', '-'),
    executable(name.replace('_', '-') + '-test', name + '_test.c', dependencies: [menu_driver_dep, render_gl_dep]),
    env: windowed_env,
    suite: 'render',
    timeout: 120,
  )
endforeach
