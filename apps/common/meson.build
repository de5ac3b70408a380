fs = import('fs')

# The way from an installed program to its assets, so that a prefix can be moved.
bin_to_data = ''
foreach _ : get_option('bindir').split('/')
  bin_to_data += '../'
endforeach
bin_to_data = fs.is_absolute(get_option('bindir')) ? get_option('prefix') : bin_to_data
game_data_dir = get_option('datadir') / 'pawl'

popt_dep = dependency('popt')
app_common_lib = static_library(
  'app-common',
  files('assets.c', 'options.c', 'report.c'),
  c_args: '-DBIN_TO_DATA="@0@"'.format(bin_to_data / game_data_dir),
  dependencies: [core_dep, popt_dep],
)
app_common_dep = declare_dependency(
  link_with: app_common_lib,
  include_directories: include_directories('.'),
  dependencies: [core_dep, popt_dep],
)
