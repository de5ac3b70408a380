texture_files = []
foreach name : [
  'ashlar', 'rubble', 'flags', 'frieze', 'column', 'planks', 'oak', 'crate', 'grass', 'books',
  'carpet', 'brick', 'concrete', 'plate', 'tread', 'grate', 'hazard', 'shutter', 'slag',
  'molten', 'iron', 'copper',
  'marble', 'mosaic', 'snow', 'crag', 'ice', 'brass', 'water',
  'glass', 'slate', 'granite', 'peat', 'heather',
  'bands', 'globe', 'sarsen', 'coins', 'rune',
]
  texture_files += [name + '_albedo.jpg', name + '_normal.jpg', name + '_orm.jpg']
endforeach

shooter_textures = custom_target(
  'shooter-textures',
  input: 'patterns.json',
  output: texture_files,
  command: [paint_textures_exe, '@INPUT@', '@OUTDIR@'],
  install: true,
  install_dir: get_option('datadir') / 'pawl/shooter/textures',
)
