levels_folder = get_option('datadir') / 'pawl/shooter/levels'
shooter_levels = []
foreach name : ['01.map', '02.map', '03.map', '04.map', '05.map']
  shooter_levels += import('fs').copyfile(name, install: true, install_dir: levels_folder)
endforeach
shooter_terrain = import('fs').copyfile('04_ground.png', install: true, install_dir: levels_folder)
