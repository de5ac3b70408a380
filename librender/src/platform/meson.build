# All that differs between systems. Each sets gl_deps, gl_objects and sound_deps.
render_sources += files('queue.c')

glad = subproject('glad')
glfw_dep = dependency('glfw3', version: '>=3.3')
gl_deps = [glad.get_variable('glad_dep'), glfw_dep]
gl_objects = glad.get_variable('glad_lib').extract_all_objects(recursive: false)
sound_deps = [dependency('openal', include_type: 'system'), dependency('sndfile'), dependency('dl')]
render_sources += files(
  'desktop/decode.c',
  'desktop/events.c',
  'desktop/gamepad.c',
  'desktop/gamepad_mappings.c',
  'desktop/linux.c',
  'desktop/loop.c',
  'desktop/opengl.c',
  'desktop/screen.c',
  'desktop/sound.c',
  'desktop/window.c',
)
