# Pawl uses only the inline functions, so there is nothing to build.
project('cglm', 'c', version: '0.9.6', license: 'MIT')

meson.override_dependency(
  'cglm',
  declare_dependency(include_directories: include_directories('include', is_system: true)),
)
