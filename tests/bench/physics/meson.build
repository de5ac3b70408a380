bullet_dep = dependency('bullet', required: false, include_type: 'system')
with_bullet = have_cpp and bullet_dep.found()

physics_bench = executable(
  'bench-physics',
  files('main.c', 'pawl.c', 'punishing.c', 'terrain.c', with_bullet ? 'bullet.cpp' : 'no_bullet.c'),
  dependencies: [bench_dep, physics_dep, with_bullet ? bullet_dep : []],
)
benchmark('physics', physics_bench, env: bench_env, depends: bench_scene, suite: 'scene', timeout: 600)
benchmark('punishing', physics_bench, args: 'punishing', env: bench_env, timeout: 600)
benchmark('terrain', physics_bench, args: 'terrain', env: bench_env, timeout: 600)
