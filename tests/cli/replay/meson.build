test(
  'replay',
  find_program('replay_test.sh'),
  args: [pawl_exe, executable('plant', 'plant.c', dependencies: runs_dep)],
  env: test_env,
  suite: ['cli', 'determinism'],
)
