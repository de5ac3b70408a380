subdir('support')
subdir('scene')
subdir('audio')
