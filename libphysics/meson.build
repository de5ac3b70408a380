physics_include = include_directories('include')
physics_dep = declare_dependency(include_directories: physics_include, dependencies: core_dep)
