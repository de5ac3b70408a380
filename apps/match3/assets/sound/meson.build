sound_files = []
foreach name : [
  'menu', 'gameplay', 'festival',
  'swipe', 'bloop', 'partyPopperLaunch', 'dragonFlyLaunch', 'firecracker', 'gong', 'scooter',
  'yayCheer', 'click', 'select', 'land', 'impact', 'special', 'stickyRice', 'collect', 'shuffle',
  'hint', 'lowMoves', 'denied', 'booster', 'page', 'start', 'win', 'lose',
  'hammer', 'star', 'finale', 'bonus', 'portal', 'unlock', 'bigBlast',
  'cage', 'chain', 'chain_gone', 'coconut', 'crate', 'crate_gone', 'envelope', 'ice', 'ice_gone', 'jar',
  'jar_gone', 'jelly', 'mooncake', 'star_lantern', 'weed', 'weed_spread',
]
  sound_files += name + '.ogg'
endforeach

sound_dir = get_option('datadir') / 'pawl/match3/sound'
match3_sound = [
  custom_target(
    'match3-sound',
    input: 'sounds.json',
    output: sound_files,
    command: [synth_exe, '@INPUT@', '@OUTPUT@'],
    install: true,
    install_dir: sound_dir,
  ),
  import('fs').copyfile('tuning.json', install: true, install_dir: sound_dir),
]
