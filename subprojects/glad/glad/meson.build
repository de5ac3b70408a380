glad_header = custom_target(
  'gl.h',
  output: 'gl.h',
  command: [find_program('generate.sh'), find_program('glad'), '@PRIVATE_DIR@', '@OUTPUT@'],
)
