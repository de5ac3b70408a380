windowed_lib = static_library(
  'windowed',
  files('fake_gl.c', 'windowed.c'),
  dependencies: [test_dep, render_dep, render_gl_dep],
)
windowed_dep = declare_dependency(
  link_with: windowed_lib,
  include_directories: include_directories('.'),
  dependencies: [test_dep, render_dep],
)

windowed_env = environment({
  'PAWL_SOURCE_DIR': meson.project_source_root(),
  'PAWL_REFERENCE_DIR': get_option('reference_dir'),
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'ASAN_OPTIONS': 'detect_leaks=0', # Mesa leaks from the modules that it unloads
  'ALSOFT_DRIVERS': 'null',
  'LIBGL_ALWAYS_SOFTWARE': '1',
  'MESA_GL_VERSION_OVERRIDE': '3.3',
  'MESA_GLSL_VERSION_OVERRIDE': '330',
})

fake_glfw_args = ['-Wl,--undefined=fake_gamepad']
foreach name : [
  'GetGamepadState', 'GetJoystickGUID', 'GetJoystickName', 'GetJoystickButtons', 'UpdateGamepadMappings',
  'GetWindowSize', 'GetCursorPos', 'SetCursorPosCallback', 'GetWindowPos', 'GetMonitors',
  'GetMonitorContentScale', 'WindowHintString', 'SwapInterval', 'MaximizeWindow', 'RestoreWindow',
  'SetWindowMonitor', 'GetWindowAttrib',
]
  fake_glfw_args += '-Wl,--wrap=glfw' + name
endforeach
fake_glfw_dep = declare_dependency(
  link_with: static_library('fake-glfw', files('fake_glfw.c'), dependencies: [render_dep, glfw_dep]),
  link_args: fake_glfw_args,
)
