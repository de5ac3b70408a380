glb_writer_dep = declare_dependency(
  link_with: static_library('glb-writer', 'glb_writer.c', dependencies: core_dep, build_by_default: false),
  include_directories: include_directories('.'),
  dependencies: core_dep,
)

# The starter game is a project of its own, also for other systems, so it holds this program's
# output. "ninja sculpt-hero" writes that again, and a test fails while it is out of date.
if with_render and with_apps and is_unix
  sculpt_exe = executable('sculpt', 'clips.c', 'export.c', 'figure.c', dependencies: [glb_writer_dep, render_dep])
  hero_file = meson.project_source_root() / 'docs/examples/platformer/assets/models/hero.glb'
  run_target('sculpt-hero', command: [sculpt_exe, hero_file])
endif
