render_sources += files(
  'bake.c',
  'light.c',
  'lightmap.c',
  'shadow_atlas.c',
)
