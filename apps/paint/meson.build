# Paints the shooter's textures at build time.
paint_textures_exe = executable('paint-textures', 'main.c', dependencies: [cli_dep, render_dep])
