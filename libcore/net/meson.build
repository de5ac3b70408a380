# The library is always built, so that no caller needs a condition. With no carrier its calls fail.
net_option = get_option('net')
net_sources = files('src/links/address.c', 'src/links/links.c', 'src/sockets/sockets.c')
net_packages = []
net_args = []
with_udp = false
with_websocket = false

if host_machine.system() == 'emscripten' and net_option.allowed()
  net_sources += files('src/system/page.c')
  net_packages += declare_dependency(link_args: '-lwebsocket.js')
else
  if net_option.allowed()
    # Its source is fetched only if the network is asked for.
    enet_dep = dependency('libenet', version: '>=1.3.17', required: false, allow_fallback: net_option.enabled())
    with_udp = enet_dep.found()
  endif
  if net_option.allowed() and host_machine.system() != 'windows'
    websockets_dep = dependency('libwebsockets', version: '>=4.1', method: 'pkg-config', required: false, include_type: 'system')
    with_websocket = websockets_dep.found()
  endif
  net_option.require(with_udp or with_websocket, error_message: 'it needs ENet or libwebsockets')

  if with_udp
    net_sources += files('src/system/udp.c')
    net_packages += enet_dep
  endif
  if with_websocket
    net_sources += files('src/system/websocket.c')
    net_packages += websockets_dep
  endif
  if with_udp or with_websocket
    net_sources += files('src/system/ip.c', 'src/system/native.c')
    net_packages += dependency('threads')
    if host_machine.system() == 'windows'
      net_packages += cc.find_library('ws2_32')
    endif
    net_args += '-D_DEFAULT_SOURCE' # for the flags of a network interface
    net_args += ['-DWITH_UDP=@0@'.format(with_udp.to_int()), '-DWITH_WEBSOCKET=@0@'.format(with_websocket.to_int())]
  else
    net_sources += files('src/system/none.c')
  endif
endif

net_include = include_directories('include')
net_lib = static_library(
  'pawl-net',
  net_sources,
  c_args: net_args,
  include_directories: [net_include, include_directories('src')],
  dependencies: [core_dep, net_packages],
  install: with_install,
)
net_dep = declare_dependency(link_with: net_lib, include_directories: net_include, dependencies: core_dep)
meson.override_dependency('pawl-net', net_dep)
libraries += {'net': net_lib}
