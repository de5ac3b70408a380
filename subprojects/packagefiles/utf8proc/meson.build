project(
  'utf8proc',
  'c',
  version: '2.8.0',
  license: 'MIT',
  default_options: ['warning_level=0', 'werror=false'],
)

flags = '-DUTF8PROC_STATIC'
meson.override_dependency(
  'libutf8proc',
  declare_dependency(
    link_with: static_library('utf8proc', 'utf8proc.c', c_args: flags),
    compile_args: flags,
    include_directories: include_directories('.', is_system: true),
  ),
)
