# A program for Windows loads OpenAL32.dll as it runs, so building it needs only the headers.
project('openal-headers', 'c', version: '1.24.2', license: 'LGPL-2.0-or-later')

meson.override_dependency(
  'openal-headers',
  declare_dependency(
    compile_args: '-DAL_LIBTYPE_STATIC',
    include_directories: include_directories('include', is_system: true),
  ),
)
