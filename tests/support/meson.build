host_modes_dep = declare_dependency(
  link_with: static_library('host-modes', files('host_modes.c'), dependencies: core_dep),
  include_directories: include_directories('.'),
)

test_support_lib = static_library('test-support', files('support.c', 'systems.c'), dependencies: [core_dep, cmocka_dep])
light_optimisation = is_unix ? '-O1' : '-O0'
test_dep = declare_dependency(
  # A test's own code runs once, so optimising it hard costs more than it saves.
  compile_args: get_option('optimization') in ['2', '3'] ? [light_optimisation] : [],
  link_with: test_support_lib,
  include_directories: include_directories('.'),
  dependencies: [core_dep, cmocka_dep, host_modes_dep],
)
