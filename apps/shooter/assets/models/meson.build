shooter_models = []
foreach name : [
  'paints', 'bodies', 'falls', 'hands',
  'runner', 'shooter', 'tank', 'soldier', 'flyer', 'leaper', 'king', 'player', 'stand_in',
  'fists', 'pistol', 'shotgun', 'launcher', 'riveter', 'mortar', 'lance',
  'rocket', 'grenade', 'fireball', 'spit', 'shard',
  'bullets', 'shells', 'rockets', 'grenades', 'cells',
  'health', 'armour', 'key', 'invulnerability', 'berserk', 'air', 'barrel', 'note',
]
  shooter_models += fs.copyfile(name + '.json', install: true, install_dir: game_data_dir / 'shooter/models')
endforeach
