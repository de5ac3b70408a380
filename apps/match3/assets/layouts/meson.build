foreach screen : [
  'confirm', 'error', 'gameplay', 'help', 'lose', 'map', 'menu', 'notice', 'pause', 'progress',
  'settings', 'win',
]
  match3_assets += fs.copyfile(screen + '.json', install: true, install_dir: match3_data_dir / 'layouts')
endforeach
