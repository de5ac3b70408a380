foreach screen : [
  'confirm', 'error', 'gameplay', 'gameplay_wide', 'goals', 'help', 'lose', 'map', 'map_wide', 'menu',
  'menu_wide', 'notice', 'pause', 'progress', 'settings', 'win',
]
  match3_assets += fs.copyfile(screen + '.json', install: true, install_dir: match3_data_dir / 'layouts')
endforeach
