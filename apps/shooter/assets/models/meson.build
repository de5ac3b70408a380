shooter_models = []
foreach name : [
  'runner', 'shooter', 'tank', 'fists', 'pistol', 'shotgun', 'launcher', 'rocket', 'note',
  'health', 'armour', 'bullets', 'shells', 'rockets', 'key', 'invulnerability', 'berserk',
  'air', 'barrel', 'player',
]
  shooter_models += fs.copyfile(name + '.json', install: true, install_dir: game_data_dir / 'shooter/models')
endforeach
