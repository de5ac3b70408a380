text_files_lib = static_library('text-files', 'text_files.c', dependencies: test_dep)
files_env = test_env
files_env.set('PAWL_TEST_WORD', 'phở')

# Only Unix has signals, modes, and files that stand for descriptors.
foreach name : ['data_folder', 'output', 'platform'] + (is_unix ? ['stop', 'unix'] : [])
  test(
    'files-' + name,
    executable(name + '_test', name + '_test.c', link_with: text_files_lib, dependencies: test_dep),
    env: files_env,
    suite: 'core',
  )
endforeach
