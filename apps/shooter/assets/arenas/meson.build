shooter_arenas = []
foreach name : ['cistern.json', 'cistern.map']
  shooter_arenas += fs.copyfile(name, install: true, install_dir: game_data_dir / 'shooter/arenas')
endforeach
