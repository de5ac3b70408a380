match3_assets = []
if with_assets
  subdir('assets')
endif

match3_model_lib = static_library(
  'match3-model',
  files(
    'model/campaign.c',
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

match3_app_includes = include_directories('.', 'screens', 'ui', 'view')
match3_app_lib = static_library(
  'match3-app',
  files(
    'app.c',
    'flow.c',
    'reload.c',
    'screens/actions.c',
    'screens/dialogs.c',
    'screens/gameplay.c',
    'screens/gameplay_input.c',
    'screens/help.c',
    'screens/hud.c',
    'screens/map.c',
    'screens/menu.c',
    'screens/progress.c',
    'screens/screens.c',
    'screens/settings.c',
    'ui/screen_stack.c',
    'ui/scrolling.c',
    'ui/skin.c',
    'ui/toast.c',
    'view/art.c',
    'view/board_view.c',
    'view/effects.c',
    'view/reactions.c',
  ),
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
  dependencies: match3_app_dep,
  link_depends: match3_assets,
  install: true,
)

install_man('pawl-match3.6')
install_data('pawl-match3.desktop', install_dir: get_option('datadir') / 'applications')
