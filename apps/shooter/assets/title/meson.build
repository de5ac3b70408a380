shooter_title = fs.copyfile('title.json', install: true, install_dir: game_data_dir / 'shooter/title')
