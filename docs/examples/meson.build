examples = {
  'custom_mechanism': [game_dep, []],
  'physics_alone': [physics_dep, []],
  'terminal_match3': [match3_dep, files('../../apps/match3/assets/stages/stage_01.json')],
}
foreach name, example : examples
  exe = executable(name.replace('_', '-'), name + '.c', dependencies: example[0])
  test(name, exe, args: example[1], suite: 'examples')
endforeach

online_exe = executable('online', 'online.c', dependencies: net_dep)

if with_render
  hello_exe = executable('hello', 'hello.c', dependencies: render_dep)
  menus_exe = executable('menus', 'menus.c', dependencies: render_dep)
  model_viewer_exe = executable('model-viewer', 'model_viewer.c', dependencies: render_dep)
  walk_exe = executable('walk', 'walk.c', dependencies: bridge_dep)
endif
# The starter game finds its assets two folders above the program, as in a project of its own.
platformer_assets = custom_target(
  output: 'assets',
  command: ['ln', '-sfn', meson.current_source_dir() / 'platformer/assets', '@OUTPUT@'],
  build_by_default: true,
)
subdir('platformer/src')
# The racing starter finds its own first, one folder above the program.
racing_assets = custom_target(
  output: 'racing-assets.stamp',
  command: [
    'sh', '-c', 'ln -sfn "$0" "$1/racing/assets" && touch "$2"',
    meson.current_source_dir() / 'racing/assets', '@OUTDIR@', '@OUTPUT@',
  ],
  build_by_default: true,
)
subdir('racing/src')
