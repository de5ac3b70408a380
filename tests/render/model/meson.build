test(
  'animation',
  executable('animation-test', 'animation_test.c', dependencies: [studio_dep, gltf_files_dep]),
  env: windowed_env,
  suite: 'model',
  timeout: 120,
)

test(
  'model-viewer',
  find_program('viewer_test.sh'),
  args: [model_viewer_exe, files('../../model/arm.gltf'), with_apps ? [sculpt_exe, hero_file] : []],
  suite: 'model',
)
