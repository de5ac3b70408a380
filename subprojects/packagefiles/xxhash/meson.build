project(
  'xxhash',
  'c',
  version: '0.8.1',
  license: 'BSD-2-Clause',
  default_options: ['warning_level=0', 'werror=false'],
)

meson.override_dependency(
  'libxxhash',
  declare_dependency(
    link_with: static_library('xxhash', 'xxhash.c'),
    include_directories: include_directories('.', is_system: true),
  ),
)
