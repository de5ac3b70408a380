fs = import('fs')

# The way from an installed program to its assets, so that a prefix can be moved.
bin_to_data = ''
foreach _ : get_option('bindir').split('/')
  bin_to_data += '../'
endforeach
bin_to_data = fs.is_absolute(get_option('bindir')) ? get_option('prefix') : bin_to_data
game_data_dir = get_option('datadir') / 'pawl'

cli_include = include_directories('include')
cli_lib = static_library(
  'pawl-cli',
  files('src/arguments.c', 'src/commands.c', 'src/folders.c', 'src/report.c'),
  c_args: '-DBIN_TO_DATA="@0@"'.format(bin_to_data / game_data_dir),
  include_directories: [cli_include, '../src'],
  dependencies: [core_dep, popt_dep],
  install: with_install,
)
cli_dep = declare_dependency(
  link_with: cli_lib,
  include_directories: cli_include,
  dependencies: [core_dep, popt_dep],
)
meson.override_dependency('pawl-cli', cli_dep)
libraries += {'cli': cli_lib}
