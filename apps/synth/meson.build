synth_exe = executable(
  'pawl-synth',
  files('instrument.c', 'main.c', 'mix.c', 'reverb.c', 'score.c', 'tone.c'),
  dependencies: [cli_dep, dependency('sndfile')],
  install: true,
)
install_man('pawl-synth.1')
meson.override_find_program('pawl-synth', synth_exe)
