subdir('assets/arenas')
shooter_assets = []
if with_assets
  subdir('assets/desktop')
  subdir('assets/levels')
  subdir('assets/models')
  subdir('assets/sound')
  subdir('assets/textures')
  subdir('assets/title')
  shooter_assets = [shooter_arenas, shooter_icon, shooter_levels, shooter_terrain, shooter_models, shooter_title, shooter_textures.to_list()]
  foreach target : shooter_sound
    shooter_assets += target.to_list()
  endforeach
endif

# All but main(), so that tests can run the game a frame at a time.
shooter_window_lib = static_library(
  'shooter-window',
  files(
    'window/art.c',
    'window/combat_feedback.c',
    'window/corpse.c',
    'window/feedback.c',
    'window/figures.c',
    'window/hud.c',
    'window/lettering.c',
    'window/monster_feedback.c',
    'window/monster_figure.c',
    'window/player_figure.c',
    'window/presenter.c',
    'window/scores.c',
    'window/screens.c',
    'window/shooter_game.c',
    'window/sparks.c',
    'window/stains.c',
    'window/status.c',
    'window/weapon.c',
    'window/world_feedback.c',
  ),
  dependencies: [bridge_dep, shooter_dep],
)
shooter_window_dep = declare_dependency(
  link_with: shooter_window_lib,
  include_directories: include_directories('window'),
  dependencies: [bridge_dep, shooter_dep],
)

shooter_exe = executable(
  'pawl-shooter',
  'window/main.c',
  links_icons ? icon_linker.process('assets/desktop/pawl-shooter.svg') : [],
  win_subsystem: 'windows',
  dependencies: shooter_window_dep,
  link_depends: shooter_assets,
  install: true,
)
