assimp_dep = dependency('assimp', required: get_option('models'), include_type: 'system')
with_models = assimp_dep.found()

render_deps += assimp_dep
render_sources += files('materials.c', 'meshes.c', 'model.c', 'posing.c', 'single_node.c')
render_sources += files(with_models ? ['import_assimp.c', 'import_files.c'] : 'import_none.c')
