# It runs the game a frame at a time, with the built assets and a pretend gamepad.
shooter_app_test = executable(
  'shooter_app_test',
  files(
    'bot_test.c',
    'command_test.c',
    'driver.c',
    'file_test.c',
    'main.c',
    'menu_test.c',
    'play_test.c',
    'progress_test.c',
    'save_test.c',
  ),
  dependencies: [windowed_dep, fake_glfw_dep, shooter_window_dep, glfw_dep],
  link_args: [
    '-Wl,--wrap=pawl_find_assets,--wrap=pawl_stderr_log,--wrap=menu_captioned,--wrap=menu_entry',
    '-Wl,--wrap=pawl_ui_button,--wrap=pawl_ui_choice,--wrap=pawl_ui_slider',
  ],
)

# Under a sanitizer the bot's ten levels take too long.
foreach group : get_option('b_sanitize') == 'none' ? ['devices', 'saves', 'bot'] : ['devices', 'saves']
  test(
    'shooter_app_' + group,
    shooter_app_test,
    args: [shooter_exe, pawl_exe, group],
    env: windowed_env,
    suite: 'shooter_app',
    timeout: 600,
  )
endforeach
