# Each folder is built or copied to the same place beside the program, and installed alike.
match3_data_dir = game_data_dir / 'match3'
match3_assets = [fs.copyfile('former_stages.jsonl', install: true, install_dir: match3_data_dir)]
subdir('languages')
subdir('layouts')
subdir('sound')
subdir('sprites')
subdir('stages')
match3_assets += [match3_sound[0].to_list(), match3_sound[1]]
match3_assets_dir = meson.current_build_dir()
