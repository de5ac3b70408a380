# For POSIX systems with gcc or clang, as Pawl is.
project(
  'cmocka',
  'c',
  version: '1.1.5',
  license: 'Apache-2.0',
  default_options: ['c_std=gnu11', 'warning_level=0', 'werror=false'],
)

flags = []
foreach feature : [
  'GCC_THREAD_LOCAL_STORAGE', 'INTTYPES_H', 'SIGLONGJMP', 'SIGNAL_H', 'STRINGS_H', 'STRSIGNAL',
]
  flags += '-DHAVE_@0@=1'.format(feature)
endforeach

include = include_directories('include', is_system: true)
meson.override_dependency(
  'cmocka',
  declare_dependency(
    link_with: static_library('cmocka', 'src/cmocka.c', c_args: flags, include_directories: include),
    include_directories: include,
  ),
)
