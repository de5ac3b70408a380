stagetool_include = include_directories('include')
stagetool_lib = static_library(
  'pawl-stagetool',
  files(
    'src/check.c',
    'src/commands.c',
    'src/play.c',
    'src/rate.c',
    'src/shared.c',
    'src/tune.c',
    'src/turns.c',
  ),
  include_directories: stagetool_include,
  dependencies: [cli_dep, match3_dep],
  install: with_install,
)
stagetool_dep = declare_dependency(
  link_with: stagetool_lib,
  include_directories: stagetool_include,
  dependencies: [cli_dep, match3_dep],
)
meson.override_dependency('pawl-stagetool', stagetool_dep)
libraries += {'stagetool': stagetool_lib}
