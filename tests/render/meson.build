subdir('scene')
subdir('audio')
