project('ogg', 'c', version: '1.3.5', license: 'BSD-3-Clause', default_options: ['warning_level=0', 'werror=false'])

subdir('include/ogg')
headers = include_directories('include', is_system: true)
meson.override_dependency(
  'ogg',
  declare_dependency(
    link_with: static_library('ogg', 'src/bitwise.c', 'src/framing.c', include_directories: headers),
    include_directories: headers,
  ),
)
