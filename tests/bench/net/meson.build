net_bench = executable('bench-net', 'main.c', dependencies: [bench_dep, net_dep, shooter_dep])
benchmark('net', net_bench, env: bench_env, timeout: 600)
