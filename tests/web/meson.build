probe_page = custom_target(
  input: executable('probe', 'probe.c', dependencies: dependency('pawl-render')),
  output: 'page',
  command: [find_program('pawl-page'), '@INPUT@', '@OUTPUT@'],
  depend_files: page_files,
)
test(
  'page',
  find_program('node'),
  args: [files('page_test.mjs'), probe_page],
  suite: ['web', 'long'],
  timeout: 300,
)
