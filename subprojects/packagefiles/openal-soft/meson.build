# Built by its own CMake files, which find the sound systems whose headers are installed. It is a
# shared library because of its licence.
project('openal-soft', 'c', version: '1.24.2', license: 'LGPL-2.0-or-later')

cmake = find_program('cmake')
here = meson.current_build_dir()
run_command(
  cmake, '-S', meson.current_source_dir(), '-B', here / 'cmake', '-G', 'Ninja',
  '-DCMAKE_BUILD_TYPE=Release', '-DCMAKE_LIBRARY_OUTPUT_DIRECTORY=' + here,
  '-DALSOFT_EXAMPLES=OFF', '-DALSOFT_UTILS=OFF', '-DALSOFT_UPDATE_BUILD_VERSION=OFF',
  check: true,
)
library = custom_target(
  output: 'libopenal.so',
  command: [cmake, '--build', here / 'cmake', '--target', 'OpenAL'],
)

meson.override_dependency(
  'openal',
  declare_dependency(
    link_with: library,
    include_directories: include_directories('include', is_system: true),
  ),
)
