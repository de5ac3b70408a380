project('glad', 'c', version: '2', license: 'MIT', meson_version: '>=1.0.0')

subdir('glad')
glad_include = include_directories('.', is_system: true)
glad_lib = static_library('glad', 'gl.c', glad_header, include_directories: glad_include)
glad_dep = declare_dependency(sources: glad_header, include_directories: glad_include)
