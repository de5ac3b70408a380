custom_target(
  'reference',
  output: 'reference.html',
  command: [find_program('reference/generate.sh'), meson.project_source_root(), header_folders],
  capture: true,
  build_always_stale: true,
  install: true,
  install_dir: get_option('datadir') / 'doc/pawl',
)
install_subdir('schemas', install_dir: get_option('datadir') / 'pawl')
