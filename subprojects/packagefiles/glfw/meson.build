# For Windows, and for Linux with X11. Emscripten has a GLFW of its own.
project(
  'glfw',
  'c',
  version: '3.3.8',
  license: 'Zlib',
  default_options: ['c_std=gnu11', 'warning_level=0', 'werror=false'],
)

cc = meson.get_compiler('c')
names = ['context', 'egl_context', 'init', 'input', 'monitor', 'osmesa_context', 'vulkan', 'window']
if host_machine.system() == 'windows'
  flags = '-D_GLFW_WIN32'
  needs = [cc.find_library('gdi32')]
  names += [
    'wgl_context', 'win32_init', 'win32_joystick', 'win32_monitor', 'win32_thread', 'win32_time',
    'win32_window',
  ]
else
  flags = '-D_GLFW_X11'
  needs = [dependency('x11'), dependency('threads'), dependency('dl'), cc.find_library('m')]
  # GLFW loads the X extensions at run time, but needs their headers.
  foreach extension : ['xcursor', 'xi', 'xinerama', 'xrandr']
    needs += dependency(extension).partial_dependency(compile_args: true, includes: true)
  endforeach
  names += [
    'glx_context', 'linux_joystick', 'posix_thread', 'posix_time', 'x11_init', 'x11_monitor',
    'x11_window', 'xkb_unicode',
  ]
endif

sources = []
foreach name : names
  sources += 'src' / name + '.c'
endforeach

meson.override_dependency(
  'glfw3',
  declare_dependency(
    link_with: static_library('glfw', sources, c_args: flags, dependencies: needs),
    include_directories: include_directories('include', is_system: true),
  ),
)
