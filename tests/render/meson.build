subdir('support')
subdir('canvas')
subdir('menu')
subdir('scene')
subdir('materials')
subdir('audio')
subdir('model')
subdir('puppet')
subdir('host')
if with_apps
  subdir('games')
endif
