
render_includes = [include_directories('include')]
render_sources = []
subdir('src/platform')
# For code that calls GL itself, through "window/gl.h": this library, and its tests.
render_gl_dep = declare_dependency(include_directories: include_directories('src'), dependencies: gl_deps)
foreach name : ['vorbisfile', 'vorbis', 'ogg']
  sound_deps += dependency(name, include_type: 'system')
endforeach
render_deps = [core_dep, cli_dep, render_gl_dep, stb_dep, dependency('libutf8proc'), sound_deps]
subdir('src/image')
subdir('src/window')
subdir('src/gpu')
subdir('src/canvas')
subdir('src/ui')
subdir('src/geometry')
subdir('src/mesh_builder')
subdir('src/pattern')
subdir('src/scenery')
subdir('src/lighting')
subdir('src/scene')
subdir('src/model')
subdir('src/effects')
subdir('src/puppet')
subdir('src/audio')
subdir('src/menu')
subdir('src/host')
subdir('src/settings')

render_lib = static_library(
  'pawl-render',
  render_sources,
  objects: gl_objects,
  include_directories: render_includes,
  dependencies: render_deps,
  install: with_install,
)
render_dep = declare_dependency(link_with: render_lib, include_directories: render_includes, dependencies: cli_dep)
meson.override_dependency('pawl-render', render_dep)
libraries += {'render': render_lib}

subdir('bridge')
