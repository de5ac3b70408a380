glad = subproject('glad')
glfw_dep = dependency('glfw3', version: '>=3.3')
gl_deps = [glad.get_variable('glad_dep'), glfw_dep]
gl_objects = glad.get_variable('glad_lib').extract_all_objects(recursive: false)
sound_deps = [dependency('openal', include_type: 'system'), dependency('sndfile'), dependency('dl')]
render_sources += files(
  'decode.c',
  'events.c',
  'gamepad.c',
  'gamepad_mappings.c',
  'linux.c',
  'loop.c',
  'opengl.c',
  'screen.c',
  'sound.c',
  'window.c',
)
