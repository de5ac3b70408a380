match3_paths = [
  '-DMATCH3_ASSETS="@0@"'.format(match3_assets_dir),
  '-DMATCH3_PROGRAM="@0@"'.format(match3_exe.full_path()),
]
match3_rig_lib = static_library(
  'match3-rig',
  'rig.c',
  c_args: match3_paths,
  dependencies: [match3_app_dep, windowed_dep],
)
match3_rig_dep = declare_dependency(
  link_with: match3_rig_lib,
  include_directories: include_directories('.'),
  compile_args: match3_paths,
  dependencies: [match3_app_dep, windowed_dep],
)
