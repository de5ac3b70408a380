systems = {
  'emscripten': ['emscripten.c', 'posix.c'],
  'windows': ['windows.c', 'windows_files.c'],
}
platform_sources = files(
  'common.c',
  'path.c',
  systems.get(host_machine.system(), ['linux.c', 'linux_stop.c', 'posix.c']),
)
