# The starter game as a project of its own. It finds Pawl installed, or as subprojects/pawl.wrap.
project('platformer', 'c', default_options: ['c_std=c11', 'buildtype=debugoptimized'])

subdir('src')
install_subdir('assets', install_dir: get_option('datadir') / 'platformer')
