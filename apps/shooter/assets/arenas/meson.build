shooter_arenas = fs.copyfile('cistern.map', install: true, install_dir: game_data_dir / 'shooter/arenas')
