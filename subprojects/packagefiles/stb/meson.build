# Pawl compiles the parts that it uses itself, so there is nothing to build.
project('stb', 'c', version: '20220908', license: 'MIT')

meson.override_dependency(
  'stb',
  declare_dependency(include_directories: include_directories('.', is_system: true)),
)
