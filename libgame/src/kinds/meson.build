game_sources += files(
  'crate.c',
  'exit.c',
  'key.c',
  'light_fixture.c',
  'mover.c',
  'relay.c',
)
