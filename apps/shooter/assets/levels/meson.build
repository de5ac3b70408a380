shooter_levels = []
foreach name : ['01.json', '01.map', '04.map', '04_ground.png', '02.json', '02.map', '03.json', '03.map', '05.map']
  shooter_levels += import('fs').copyfile(
    name,
    install: true,
    install_dir: get_option('datadir') / 'pawl/shooter/levels',
  )
endforeach
