benchmark(
  'shooter',
  executable('shooter-bench', 'shooter_bench.c', dependencies: [bench_dep, shooter_dep]),
  env: bench_env,
  depends: bench_scene,
  suite: 'scene',
)
