maps_dep = declare_dependency(
  link_with: static_library('test-maps', 'maps.c', dependencies: [game_dep, test_dep]),
  include_directories: include_directories('.'),
  dependencies: [game_dep, test_dep],
)

foreach name : ['classes', 'shooter', 'syntax', 'walking', 'world']
  test(
    'map_' + name,
    executable(name + '_test', name + '_test.c', dependencies: [maps_dep, shooter_dep]),
    env: test_env,
    suite: 'map',
    timeout: 120,
  )
endforeach
