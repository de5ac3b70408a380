studio_dep = declare_dependency(
  link_with: static_library('studio', 'studio.c', dependencies: windowed_dep),
  include_directories: include_directories('.'),
  dependencies: windowed_dep,
)
scene_private = include_directories('../../../librender/src')

foreach name : ['shapes', 'faces', 'light', 'drawing', 'device', 'views', 'brushes', 'terrain']
  test(
    'scene-' + name,
    executable(
      name + '-test',
      name + '_test.c',
      include_directories: scene_private,
      dependencies: [studio_dep, dependency('stb', include_type: 'system')],
    ),
    env: name in ['light', 'drawing', 'device', 'views', 'brushes', 'terrain'] ? windowed_env : test_env,
    suite: 'scene',
    timeout: 300,
  )
endforeach
