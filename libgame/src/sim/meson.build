game_sources += files(
  'component.c',
  'content.c',
  'entity.c',
  'event.c',
  'keys.c',
  'mechanism.c',
  'settings.c',
  'sim.c',
  'tables.c',
  'timer.c',
  'tuning.c',
)
