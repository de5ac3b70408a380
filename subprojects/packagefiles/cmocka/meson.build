# For gcc or clang, as Pawl is.
project(
  'cmocka',
  'c',
  version: '1.1.5',
  license: 'Apache-2.0',
  default_options: ['c_std=gnu11', 'warning_level=0', 'werror=false'],
)

features = ['GCC_THREAD_LOCAL_STORAGE', 'INTTYPES_H', 'SIGNAL_H', 'STRINGS_H']
if host_machine.system() not in ['emscripten', 'windows']
  features += ['SIGLONGJMP', 'STRSIGNAL']
endif
public_flags = {
  # Without this, cmocka.h defines uintptr_t a second time, and wrongly.
  'emscripten': ['-D_UINTPTR_T_DEFINED'],
  # Its formats are standard C's, where "printf" would mean Microsoft's.
  'windows': ['-D__USE_MINGW_ANSI_STDIO=1', '-D__printf__=__gnu_printf__'],
}.get(host_machine.system(), [])
flags = public_flags
foreach feature : features
  flags += '-DHAVE_@0@=1'.format(feature)
endforeach

include = include_directories('include', is_system: true)
meson.override_dependency(
  'cmocka',
  declare_dependency(
    link_with: static_library('cmocka', 'src/cmocka.c', c_args: flags, include_directories: include),
    compile_args: public_flags,
    include_directories: include,
  ),
)
