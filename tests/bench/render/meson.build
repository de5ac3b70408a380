subdir('scene')

if with_apps
  benchmark(
    'match3-frames',
    executable('bench-match3-frames', 'match3_frames.c', dependencies: [bench_dep, match3_rig_dep]),
    env: windowed_env,
    depends: match3_exe,
    timeout: 300,
  )
endif
