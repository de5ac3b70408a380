project(
  'enet',
  'c',
  version: '1.3.17',
  license: 'MIT',
  default_options: ['c_std=gnu11', 'warning_level=0', 'werror=false'],
)

cc = meson.get_compiler('c')
on_windows = host_machine.system() == 'windows'
system_libraries = on_windows ? [cc.find_library('ws2_32'), cc.find_library('winmm')] : []
features = []
if not on_windows
  foreach name : ['FCNTL', 'POLL', 'INET_PTON', 'INET_NTOP', 'MSGHDR_FLAGS', 'SOCKLEN_T']
    features += '-DHAS_' + name
  endforeach
endif

include = include_directories('include', is_system: true)
enet = static_library(
  'enet',
  ['callbacks.c', 'compress.c', 'host.c', 'list.c', 'packet.c', 'peer.c', 'protocol.c'],
  on_windows ? 'win32.c' : 'unix.c',
  c_args: features,
  include_directories: include,
  dependencies: system_libraries,
)
meson.override_dependency(
  'libenet',
  declare_dependency(link_with: enet, include_directories: include, dependencies: system_libraries),
)
