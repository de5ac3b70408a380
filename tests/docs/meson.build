if not is_unix # the docs are the same for every system
  subdir_done()
endif

test(
  'schemas',
  find_program('schemas_test.sh'),
  args: [
    executable('print-level-schema', 'print_level_schema.c', dependencies: shooter_dep),
    executable('print-roster-schema', 'print_roster_schema.c', dependencies: shooter_dep),
  ],
  env: test_env,
  suite: 'docs',
  timeout: 120,
)
