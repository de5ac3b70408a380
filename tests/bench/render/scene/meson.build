scene_frames = executable(
  'bench-3d-frames',
  'frames.c',
  dependencies: [bench_dep, bridge_dep, shooter_dep, windowed_dep],
)
benchmark('keep-frames', scene_frames, env: bench_env, depends: bench_scene, suite: 'scene', timeout: 300)
if with_apps
  benchmark(
    'level-frames',
    scene_frames,
    args: shooter_levels,
    env: bench_env,
    depends: [shooter_textures, shooter_terrain],
    timeout: 600,
  )
endif
