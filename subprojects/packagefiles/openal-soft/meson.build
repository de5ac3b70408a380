# Built by its own CMake files, which find the sound systems whose headers are installed. It is a
# shared library because of its licence.
project('openal-soft', 'c', version: '1.24.2', license: 'LGPL-2.0-or-later')

cmake = find_program('cmake')
here = meson.current_build_dir()
# For Windows it is OpenAL32.dll, which holds its C++ runtime and is loaded as a program runs.
is_windows = host_machine.system() == 'windows'
for_windows = []
if is_windows
  c = meson.get_compiler('c').cmd_array()[-1]
  for_windows = [
    '-DCMAKE_SYSTEM_NAME=Windows', '-DCMAKE_SYSTEM_PROCESSOR=AMD64', '-DCMAKE_C_COMPILER=' + c,
    '-DCMAKE_CXX_COMPILER=' + c.replace('gcc', 'g++'), '-DCMAKE_SHARED_LINKER_FLAGS=-static',
    '-DCMAKE_RUNTIME_OUTPUT_DIRECTORY=' + here,
  ]
endif
run_command(
  cmake, '-S', meson.current_source_dir(), '-B', here / 'cmake', '-G', 'Ninja',
  '-DCMAKE_BUILD_TYPE=Release', '-DCMAKE_LIBRARY_OUTPUT_DIRECTORY=' + here,
  '-DALSOFT_EXAMPLES=OFF', '-DALSOFT_UTILS=OFF', '-DALSOFT_UPDATE_BUILD_VERSION=OFF',
  for_windows,
  check: true,
)
library = custom_target(
  output: is_windows ? 'OpenAL32.dll' : 'libopenal.so',
  build_by_default: true,
  command: [cmake, '--build', here / 'cmake', '--target', 'OpenAL'],
)

meson.override_dependency(
  'openal',
  declare_dependency(
    link_with: is_windows ? [] : [library],
    include_directories: include_directories('include', is_system: true),
  ),
)
