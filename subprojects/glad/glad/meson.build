glad = find_program('glad')
# It has no --version. Only glad 2 has --merge.
if not run_command(glad, '--help', check: false).stdout().contains('--merge')
  error('@0@ is not glad 2. Install that with: pipx install glad2'.format(glad.full_path()))
endif

glad_header = custom_target(
  'gl.h',
  output: 'gl.h',
  command: [find_program('generate.sh'), glad, '@PRIVATE_DIR@', '@OUTPUT@'],
)
