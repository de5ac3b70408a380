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
# Where Meson looks for a cross file that is given by its name alone.
install_data(
  'cross/pawl-wasm32.ini',
  'cross/pawl-windows.ini',
  install_dir: get_option('datadir') / 'meson/cross',
)
