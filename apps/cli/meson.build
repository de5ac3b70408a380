pawl_exe = executable(
  'pawl',
  'main.c',
  c_args: '-DPAWL_VERSION="@0@"'.format(meson.project_version()),
  dependencies: [shooter_dep, stagetool_dep, tool_dep],
  install: true,
)
install_man('pawl.1')
