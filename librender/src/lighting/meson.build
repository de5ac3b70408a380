render_sources += files(
  'bake.c',
  'fixed_lights.c',
  'light.c',
  'lightmap.c',
  'sample_grid.c',
  'shadow_atlas.c',
)
