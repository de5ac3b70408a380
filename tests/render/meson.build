subdir('support')
subdir('canvas')
subdir('menu')
subdir('scene')
subdir('audio')
subdir('model')
subdir('puppet')
subdir('host')
if with_apps
  subdir('games')
endif
