foreach name : ['data_folder', 'output', 'stop']
  test(
    'files-' + name,
    executable(name + '_test', name + '_test.c', 'text_files.c', dependencies: test_dep),
    env: test_env,
    suite: 'core',
  )
endforeach
