popt_dep = dependency('popt')
app_common_lib = static_library(
  'app-common',
  files('options.c', 'report.c'),
  dependencies: [core_dep, popt_dep],
)
app_common_dep = declare_dependency(
  link_with: app_common_lib,
  include_directories: include_directories('.'),
  dependencies: [core_dep, popt_dep],
)
