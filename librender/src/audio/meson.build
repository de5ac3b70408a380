render_sources += files(
  'audio.c',
  'device.c',
  'music.c',
  'ogg.c',
  'sound_file.c',
  'sounds.c',
  'stream.c',
  'tuning.c',
  'voices.c',
  'wav.c',
)
