match3_bench = executable('match3_bench', 'match3_bench.c', dependencies: match3_dep)
benchmark('match3', find_program('run.sh'), args: match3_bench, env: bench_env, timeout: 120)
