cli_sources = files('main.c')
cli_deps = [cli_dep]
subdir('stage')
subdir('level')
subdir('replay')

pawl_exe = executable(
  'pawl',
  cli_sources,
  c_args: '-DPAWL_VERSION="@0@"'.format(meson.project_version()),
  dependencies: cli_deps,
  install: true,
)
install_man('pawl.1')
