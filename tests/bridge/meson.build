test(
  'bridge-bindings',
  executable('bindings-test', 'bindings_test.c', dependencies: [bridge_dep, menu_driver_dep]),
  env: windowed_env,
  suite: 'bridge',
  timeout: 120,
)

test(
  'bridge-automap',
  executable(
    'automap-test',
    'automap_test.c',
    include_directories: '../../librender/bridge/src',
    dependencies: [bridge_dep, test_dep],
  ),
  suite: 'bridge',
)

subdir('play')

foreach name : ['feed', 'seating', 'touch', 'view']
  test(
    'bridge-' + name,
    executable(name + '-test', name + '_test.c', dependencies: [bridge_dep, studio_dep]),
    env: windowed_env,
    suite: 'bridge',
    timeout: 300,
  )
endforeach

if with_apps
  test(
    'shooter-levels-drawn',
    executable('levels-test', 'levels_test.c', dependencies: [bridge_dep, shooter_dep, studio_dep]),
    args: meson.project_build_root() / 'apps/shooter/assets/levels',
    depends: [shooter_levels, shooter_terrain, shooter_textures],
    env: windowed_env,
    suite: 'bridge',
    timeout: 300,
  )
endif
