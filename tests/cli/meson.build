subdir('stage')
subdir('level')
subdir('replay')
subdir('limits')
