rsvg_convert = find_program('rsvg-convert')
foreach name : [
  'plate', 'star_place', 'stand_in_loose', 'stand_in_over', 'stand_in_tile', 'stand_in_under',
  'bed_spawner', 'cage', 'chain_1', 'chain_2', 'coconut', 'crate_1', 'crate_2', 'crate_3', 'envelope',
  'ice_1', 'ice_2', 'jar_1', 'jar_2', 'jelly_1', 'jelly_2', 'mooncake', 'star_lantern', 'weed',
  'bamboo', 'banh_mi', 'banh_xeo', 'bead', 'bed', 'blast', 'board', 'button_blue', 'button_green',
  'button_orange', 'cloud', 'column_popper', 'confetti', 'crumb', 'dragon_fly', 'egg_coffee',
  'empty_bowl', 'firecracker', 'glow', 'hammer', 'hand', 'icon_check', 'icon_gift', 'icon_help',
  'icon_home', 'icon_lock', 'icon_next', 'icon_pause', 'icon_play', 'icon_previous', 'icon_progress',
  'icon_restart', 'icon_settings', 'knob_dark', 'knob_green', 'knob_red', 'lantern_orange',
  'lantern_pink', 'lantern_red', 'lantern_teal', 'lantern_violet', 'panel', 'pho',
  'puff', 'rays', 'ribbon', 'ring', 'road', 'row_popper', 'scooter', 'shelf', 'spark',
  'spring_roll', 'star', 'sticky_rice', 'streak', 'tray', 'water_spinach',
]
  match3_assets += custom_target(
    input: name + '.svg',
    output: name + '.png',
    command: [rsvg_convert, '@INPUT@', '--output', '@OUTPUT@'],
    depend_files: 'shared.svg',
    install: true,
    install_dir: match3_data_dir / 'sprites',
  )
endforeach

# Opaque, so JPEG will do. Layouts name them NAME.png all the same.
foreach name : ['bay', 'fireworks', 'market', 'pond', 'terraces', 'town', 'valley']
  match3_assets += custom_target(
    input: name + '.svg',
    output: name + '.jpg',
    command: [
      'sh', '-c', '"$0" "$1" | "$2" /dev/stdin "$3"', rsvg_convert, '@INPUT@', to_jpeg_exe, '@OUTPUT@',
    ],
    depend_files: ['shared.svg', 'town.svg'],
    install: true,
    install_dir: match3_data_dir / 'sprites',
  )
endforeach

# The same dish as the desktop's icon, with what it borrows from shared.svg made part of it.
custom_target(
  input: 'pho.svg',
  output: 'pawl-match3.svg',
  command: [rsvg_convert, '--format=svg', '@INPUT@', '--output', '@OUTPUT@'],
  depend_files: 'shared.svg',
  install: true,
  install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps',
)
