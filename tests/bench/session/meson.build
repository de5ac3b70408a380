benchmark(
  'session',
  executable('session-bench', 'session_bench.c', dependencies: [bench_dep, shooter_dep]),
  env: bench_env,
)
