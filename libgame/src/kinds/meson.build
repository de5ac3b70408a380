game_sources += files(
  'counter.c',
  'crate.c',
  'exit.c',
  'key.c',
  'light_fixture.c',
  'mover.c',
  'relay.c',
  'teleporter.c',
  'volume.c',
  'wall.c',
)
