subdir('assets/sound')
