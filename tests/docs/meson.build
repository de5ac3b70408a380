test(
  'schemas',
  find_program('schemas_test.sh'),
  args: executable('print-level-schema', 'print_level_schema.c', dependencies: shooter_dep),
  env: test_env,
  suite: 'docs',
  timeout: 120,
)
