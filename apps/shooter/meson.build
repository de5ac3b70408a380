subdir('assets/sound')
subdir('assets/levels')
subdir('assets/textures')
