fs = import('fs')

# The way from an installed program to its assets, so that a prefix can be moved.
bin_to_data = ''
foreach _ : get_option('bindir').split('/')
  bin_to_data += '../'
endforeach
bin_to_data = fs.is_absolute(get_option('bindir')) ? get_option('prefix') : bin_to_data
game_data_dir = get_option('datadir') / 'pawl'

game_host_lib = static_library(
  'game-host',
  files('file_watch.c', 'game_host.c', 'game_options.c', 'game_paths.c'),
  c_args: '-DBIN_TO_DATA="@0@"'.format(bin_to_data / game_data_dir),
  dependencies: [app_common_dep, render_dep],
)
game_host_dep = declare_dependency(
  link_with: game_host_lib,
  include_directories: include_directories('.'),
  dependencies: [app_common_dep, render_dep],
)
