install_man('pawl-shooter.6')
install_data('pawl-shooter.desktop', install_dir: get_option('datadir') / 'applications')
install_data('pawl-shooter.svg', install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')

shooter_icon = custom_target(
  input: 'pawl-shooter.svg',
  output: 'icon.png',
  command: [find_program('rsvg-convert'), '-w', '64', '-h', '64', '@INPUT@', '-o', '@OUTPUT@'],
  install: true,
  install_dir: game_data_dir / 'shooter/desktop',
)
