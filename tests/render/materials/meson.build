materials_test = executable(
  'materials-test',
  files('gltf_test.c', 'khronos_test.c', 'main.c', 'sample_writer.c', 'shading_test.c', 'shots.c', 'small_models_test.c'),
  dependencies: [studio_dep, glb_writer_dep],
)
test('scene-materials', materials_test, env: windowed_env, suite: 'scene', timeout: 300)
test('scene-materials-rest', materials_test, args: 'rest', env: windowed_env, suite: ['scene', 'long'], timeout: 600)
