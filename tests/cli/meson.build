subdir('stage')
subdir('level')
subdir('replay')
