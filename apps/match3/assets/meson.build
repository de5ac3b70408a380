# Each folder is built or copied to the same place beside the program, and installed alike.
match3_data_dir = game_data_dir / 'match3'
foreach file : ['campaign.json', 'former_stages.jsonl']
  match3_assets += fs.copyfile(file, install: true, install_dir: match3_data_dir)
endforeach
subdir('languages')
subdir('layouts')
subdir('sound')
subdir('sprites')
subdir('stages')
match3_assets += [match3_sound[0].to_list(), match3_sound[1]]
match3_assets_dir = meson.current_build_dir()
