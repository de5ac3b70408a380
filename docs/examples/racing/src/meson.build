racing_game_dep = dependency('pawl-game')
racing_lib = static_library(
  'racing',
  files('car.c', 'driver.c', 'ghost.c', 'progress.c', 'rules.c', 'track.c'),
  dependencies: racing_game_dep,
)
racing_dep = declare_dependency(
  link_with: racing_lib,
  include_directories: include_directories('.'),
  dependencies: racing_game_dep,
)

racing_tool_deps = [racing_dep, dependency('pawl-tool')]
racing_tool = executable('racing-tool', 'tool.c', dependencies: racing_tool_deps)
racing_check = executable('racing-check', 'check.c', dependencies: racing_tool_deps)
racing_track = files('../assets/tracks/highland.json')
test('racing_check', racing_check, args: racing_track, suite: 'examples')

# "ninja racing-hills" shapes the terrain to the road again.
run_target(
  'racing-hills',
  command: [
    executable('racing-landscape', 'landscape.c', dependencies: racing_tool_deps),
    racing_track,
    meson.current_source_dir() / '../assets/tracks/highland.png',
  ],
)

racing_bridge_dep = dependency('pawl-bridge', required: false)
if racing_bridge_dep.found()
  racing_exe = executable(
    'racing',
    files('hud.c', 'look.c', 'main.c', 'road.c'),
    dependencies: [racing_dep, racing_bridge_dep],
    win_subsystem: 'windows', # which opens no console there
    install: meson.project_name() == 'racing', # and not as one of Pawl's examples
  )
endif
