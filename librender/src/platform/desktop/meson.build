glad = subproject('glad')
glfw_dep = dependency('glfw3', version: '>=3.3')
gl_deps = [glad.get_variable('glad_dep'), glfw_dep]
gl_objects = glad.get_variable('glad_lib').extract_all_objects(recursive: false)
if host_machine.system() == 'windows'
  sound_deps = [dependency('openal-headers')]
  render_sources += files('../no_sndfile.c', 'windows.c', 'windows_openal.c')
  if 'openal' in get_option('force_fallback_for')
    subproject('openal-soft')
  endif
else
  sound_deps = [dependency('openal', include_type: 'system'), dependency('sndfile'), dependency('dl')]
  render_sources += files('linux.c', 'sndfile.c')
endif
render_sources += files(
  'events.c',
  'gamepad.c',
  'gamepad_mappings.c',
  'loop.c',
  'opengl.c',
  'screen.c',
  'sound.c',
  'window.c',
)
