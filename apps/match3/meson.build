match3_assets = []
if with_assets
  subdir('assets')
endif

match3_model_lib = static_library(
  'match3-model',
  files(
    'model/campaign.c',
    'model/campaign_format.c',
    'model/controls.c',
    'model/game_key.c',
    'model/language.c',
    'model/profile.c',
    'model/profile_format.c',
    'model/saved_games.c',
    'model/session.c',
  ),
  dependencies: [render_dep, match3_dep],
)
match3_model_dep = declare_dependency(
  link_with: match3_model_lib,
  include_directories: include_directories('model'),
  dependencies: [render_dep, match3_dep],
)

# A page takes the browser's size, and would ask a phone to be turned for a wide one.
match3_window = host_machine.system() == 'emscripten' ? [540, 960] : [1280, 720]
match3_app_includes = include_directories('.', 'screens', 'ui', 'view')
match3_app_lib = static_library(
  'match3-app',
  files(
    'app.c',
    'flow.c',
    'loading.c',
    'reload.c',
    'screens/actions.c',
    'screens/banners.c',
    'screens/dialogs.c',
    'screens/gameplay.c',
    'screens/gameplay_input.c',
    'screens/goal_card.c',
    'screens/guide.c',
    'screens/help.c',
    'screens/hud.c',
    'screens/map.c',
    'screens/menu.c',
    'screens/progress.c',
    'screens/results.c',
    'screens/screens.c',
    'screens/settings.c',
    'ui/screen_stack.c',
    'ui/scrolling.c',
    'ui/skin.c',
    'ui/toast.c',
    'view/art.c',
    'view/board_view.c',
    'view/combinations.c',
    'view/effects.c',
    'view/elements.c',
    'view/media.c',
    'view/pictures.c',
    'view/reactions.c',
    'view/specials.c',
  ),
  c_args: ['-DWINDOW_WIDTH=@0@'.format(match3_window[0]), '-DWINDOW_HEIGHT=@0@'.format(match3_window[1])],
  include_directories: match3_app_includes,
  dependencies: match3_model_dep,
)
match3_app_dep = declare_dependency(
  link_with: match3_app_lib,
  include_directories: match3_app_includes,
  dependencies: match3_model_dep,
)

match3_exe = executable(
  'pawl-match3',
  'main.c',
  links_icons ? icon_linker.process('assets/sprites/pho.svg') : [],
  win_subsystem: 'windows',
  dependencies: match3_app_dep,
  link_depends: match3_assets,
  install: true,
)

install_man('pawl-match3.6')
install_data('pawl-match3.desktop', install_dir: get_option('datadir') / 'applications')
