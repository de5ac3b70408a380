gltf_files_dep = declare_dependency(
  link_with: static_library('gltf-files', 'gltf_files.c', dependencies: [test_dep, glb_writer_dep]),
  include_directories: include_directories('.'),
  dependencies: [test_dep, glb_writer_dep],
)

foreach name : ['gltf', 'rig']
  test(name, executable(name + '-test', name + '_test.c', dependencies: gltf_files_dep), env: test_env, suite: 'model')
endforeach
