fuzz_sources = files('content.c', 'json_mutation.c', 'model.c', 'restore.c', 'session.c', 'targets.c')
fuzz_deps = [test_dep, runs_dep, party_dep, glb_writer_dep]
fuzz_args = ['-DHEADLESS']
fuzz_link_args = []
if with_render and with_apps
  fuzz_sources += files('apps.c', 'puppet.c')
  fuzz_deps += [match3_model_dep, declare_dependency(sources: match3_sound)]
  fuzz_deps += declare_dependency(
    link_with: static_library(
      'fuzz-shooter',
      'shooter_settings.c',
      include_directories: play_driver_include,
      dependencies: [test_dep, shooter_window_dep],
    ),
  )
  fuzz_deps += bridge_dep
  fuzz_link_args = ['-Wl,--wrap=pawl_mesh_create']
  fuzz_args = ['-DBLOOP_FILE="@0@"'.format(meson.project_build_root() / 'apps/match3/assets/sound/bloop.ogg')]
endif
fuzz_targets_dep = declare_dependency(
  link_with: static_library(
    'fuzz-targets',
    fuzz_sources,
    c_args: fuzz_args,
    dependencies: fuzz_deps,
  ),
  link_args: fuzz_link_args,
  dependencies: test_dep,
)

test(
  'mutations',
  executable('mutations-test', 'mutations_test.c', dependencies: fuzz_targets_dep),
  env: test_env,
  suite: 'fuzz',
  timeout: 120,
)

# .ci/fuzz builds this, with clang.
executable(
  'fuzz',
  'libfuzzer.c',
  link_args: '-fsanitize=fuzzer',
  dependencies: fuzz_targets_dep,
  build_by_default: false,
)
