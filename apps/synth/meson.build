ebur128_dep = dependency('libebur128')
synth_exe = executable(
  'pawl-synth',
  files('encode.c', 'instrument.c', 'main.c', 'mix.c', 'reverb.c', 'score.c', 'tone.c'),
  dependencies: [cli_dep, dependency('sndfile'), dependency('vorbisenc'), dependency('vorbis'), dependency('ogg'), ebur128_dep],
  install: true,
)
install_man('pawl-synth.1')
meson.override_find_program('pawl-synth', synth_exe)
