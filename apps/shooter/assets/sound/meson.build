sound_files = []
foreach name : [
  'title', 'crypt', 'furnace', 'fists', 'pistol', 'shotgun', 'launcher', 'explosion', 'empty',
  'switch', 'ricochet', 'flesh', 'spit', 'splash', 'swipe', 'runnerAlert', 'runnerPain',
  'runnerDeath', 'shooterAlert', 'shooterPain', 'shooterDeath', 'tankAlert', 'tankPain',
  'tankDeath', 'spawn', 'step', 'jump', 'land', 'hurt', 'death', 'door', 'lift', 'clunk',
  'button', 'locked', 'health', 'armour', 'ammo', 'key', 'power', 'secret', 'note', 'complete',
  'rewind', 'saved', 'click', 'tick', 'wade', 'plunge', 'gasp', 'gust', 'crumble',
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
