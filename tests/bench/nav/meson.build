recast_deps = []
if have_cpp
  foreach name : ['Recast', 'Detour', 'DetourCrowd']
    recast_deps += meson.get_compiler('cpp').find_library(
      name,
      has_headers: 'recastnavigation/Recast.h',
      required: false,
    )
  endforeach
endif
with_recast = have_cpp and recast_deps[2].found()

nav_bench = executable(
  'bench-nav',
  files('main.c', 'pawl.c', with_recast ? 'detour.cpp' : 'no_detour.c'),
  dependencies: [bench_dep, game_dep, recast_deps],
)
benchmark('nav', nav_bench, env: bench_env, depends: bench_scene, suite: 'scene', timeout: 600)
