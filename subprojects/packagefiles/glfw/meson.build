# For Linux with X11. GLFW loads the X extensions at run time, but needs their headers.
project(
  'glfw',
  'c',
  version: '3.3.8',
  license: 'Zlib',
  default_options: ['c_std=gnu11', 'warning_level=0', 'werror=false'],
)

needs = [
  dependency('x11'),
  dependency('threads'),
  dependency('dl'),
  meson.get_compiler('c').find_library('m'),
]
foreach extension : ['xcursor', 'xi', 'xinerama', 'xrandr']
  needs += dependency(extension).partial_dependency(compile_args: true, includes: true)
endforeach

sources = []
foreach name : [
  'context', 'egl_context', 'glx_context', 'init', 'input', 'linux_joystick', 'monitor',
  'osmesa_context', 'posix_thread', 'posix_time', 'vulkan', 'window', 'x11_init', 'x11_monitor',
  'x11_window', 'xkb_unicode',
]
  sources += 'src' / name + '.c'
endforeach

meson.override_dependency(
  'glfw3',
  declare_dependency(
    link_with: static_library('glfw', sources, c_args: '-D_GLFW_X11', dependencies: needs),
    include_directories: include_directories('include', is_system: true),
  ),
)
