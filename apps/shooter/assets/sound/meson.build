sound_files = []
foreach name : [
  'title', 'crypt', 'furnace', 'orrery', 'moor', 'barrow', 'battle', 'ending', 'fists', 'pistol',
  'shotgun', 'launcher', 'riveter', 'mortar', 'bounce', 'lance', 'barrel', 'explosion', 'empty',
  'switch', 'ricochet', 'flesh', 'spit', 'splash', 'swipe', 'runnerAlert', 'runnerPain',
  'runnerDeath', 'shooterAlert', 'shooterPain', 'shooterDeath', 'tankAlert', 'tankPain',
  'tankDeath', 'soldierAlert', 'soldierPain', 'soldierDeath', 'aim', 'rifle', 'flyerAlert',
  'flyerPain', 'flyerDeath', 'wings', 'hiss', 'retch', 'leaperAlert', 'leaperPain', 'leaperDeath',
  'growl', 'spring', 'bite', 'kingAlert', 'kingPain', 'kingDeath', 'stomp', 'charge', 'shard',
  'shatter', 'heave', 'slam', 'call', 'toll', 'rage', 'gore', 'sizzle', 'teleport', 'spawn',
  'step', 'jump', 'wade', 'plunge', 'gasp', 'gust', 'land', 'hurt', 'death', 'door', 'lift',
  'clunk', 'crumble', 'button', 'locked', 'health', 'armour', 'ammo', 'weapon', 'key', 'power',
  'secret', 'note', 'complete', 'rewind', 'saved', 'click', 'tick',
]
  sound_files += name + '.ogg'
endforeach

sound_dir = get_option('datadir') / 'pawl/shooter/sound'
shooter_sound = [
  custom_target(
    'shooter-sound',
    input: 'sounds.json',
    output: sound_files,
    command: [synth_exe, '@INPUT@', '@OUTPUT@'],
    install: true,
    install_dir: sound_dir,
  ),
  import('fs').copyfile('tuning.json', install: true, install_dir: sound_dir),
]
