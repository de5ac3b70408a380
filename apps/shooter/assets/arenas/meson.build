shooter_arenas = fs.copyfile('cistern.json', install: true, install_dir: game_data_dir / 'shooter/arenas')
