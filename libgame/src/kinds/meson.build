game_sources += files(
  'breakable.c',
  'counter.c',
  'crate.c',
  'exit.c',
  'key.c',
  'light_fixture.c',
  'relay.c',
  'teleporter.c',
  'volume.c',
  'wall.c',
)
subdir('movers')
