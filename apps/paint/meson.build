# Paints the shooter's textures at build time.
paint_textures_exe = executable('paint-textures', 'main.c', dependencies: [app_common_dep, render_dep])
