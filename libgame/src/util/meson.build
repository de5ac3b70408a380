game_sources += files('box_grid.c', 'box_tree.c', 'floor.c', 'patches.c')
