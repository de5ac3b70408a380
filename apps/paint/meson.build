# These make the games' pictures at build time. stb's JPEG writer shifts bits out of signed integers.
jpeg_lib = static_library('jpeg-writer', 'jpeg.c', c_args: '-fwrapv', dependencies: [render_dep, stb_dep])
paint_textures_exe = executable('paint-textures', 'main.c', link_with: jpeg_lib, dependencies: [cli_dep, render_dep])
to_jpeg_exe = executable('to-jpeg', 'to_jpeg.c', link_with: jpeg_lib, dependencies: [cli_dep, render_dep])
paint_terrain_exe = executable('paint-terrain', 'terrain.c', dependencies: [cli_dep, core_dep])
