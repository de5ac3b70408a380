subdir('support')
subdir('canvas')
subdir('scene')
subdir('audio')
subdir('puppet')
if with_apps
  subdir('games')
endif
