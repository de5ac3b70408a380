subdir('support')
subdir('scene')
subdir('audio')
subdir('puppet')
