gltf_writer_dep = declare_dependency(
  link_with: static_library('gltf-writer', 'gltf_writer.c', dependencies: [test_dep, core_dep]),
  include_directories: include_directories('.'),
  dependencies: [test_dep, core_dep],
)

foreach name : ['gltf', 'rig']
  test(name, executable(name + '-test', name + '_test.c', dependencies: gltf_writer_dep), env: test_env, suite: 'model')
endforeach
