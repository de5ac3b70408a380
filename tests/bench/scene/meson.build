make_scene = executable(
  'make-scene',
  files('carve.c', 'keep.c', 'main.c'),
  dependencies: core_dep,
)
# A folder with keep.json and the workloads' inputs, at scale 1.
bench_scene = custom_target('bench-scene', output: 'scale-1', command: [make_scene, '@OUTPUT@', '1'])
