# Renders both games' sounds at build time.
synth_exe = executable(
  'pawl-synth',
  files('instrument.c', 'main.c', 'mix.c', 'reverb.c', 'score.c', 'tone.c'),
  dependencies: [cli_dep, dependency('sndfile')],
)
