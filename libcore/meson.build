core_include = include_directories('include')
core_lib = static_library(
  'pawl-core',
  files(
    'src/allocator.c',
    'src/buffer.c',
    'src/error.c',
    'src/fields.c',
    'src/file.c',
    'src/hash.c',
    'src/issues.c',
    'src/json_document.c',
    'src/json_read.c',
    'src/json_write.c',
    'src/log.c',
    'src/math.c',
    'src/state.c',
    'src/table.c',
    'src/text.c',
  ),
  include_directories: core_include,
  dependencies: [cglm_dep, jansson_dep, xxhash_dep, m_dep],
)
core_dep = declare_dependency(
  link_with: core_lib,
  include_directories: core_include,
  compile_args: determinism_args,
  dependencies: [cglm_dep, jansson_dep, m_dep],
)
meson.override_dependency('pawl-core', core_dep)
libraries += {'core': core_lib}
