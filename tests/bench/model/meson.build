benchmark(
  'model',
  executable('model-bench', 'model_bench.c', dependencies: [bench_dep, glb_writer_dep]),
  env: bench_env,
)
