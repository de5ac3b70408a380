test(
  'online',
  executable('online-test', 'online_test.c', dependencies: world_dep),
  env: test_env,
  suite: 'net',
  timeout: 120,
)

# These use real sockets, on 127.0.0.1 alone.
if not (with_udp and with_websocket)
  subdir_done()
endif
test('sockets', executable('sockets-test', 'sockets_test.c', dependencies: [net_dep, test_dep]), suite: 'net', timeout: 120)
test('online_example', find_program('example_test.sh'), args: online_exe, env: test_env, suite: 'net', timeout: 120)

if with_apps
  lossy_proxy = executable('lossy-proxy', 'lossy_proxy.c', dependencies: core_dep)
  foreach name, details : {
    'match': {'args': [pawl_exe, lossy_proxy, platformer_tool], 'suite': 'net'},
    'refusals': {'args': [pawl_exe, platformer_tool], 'suite': 'net'},
    'long_match': {'args': [pawl_exe, lossy_proxy], 'suite': ['net', 'long']},
  }
    test('net_' + name, find_program(name + '_test.sh'), env: test_env, timeout: 240, kwargs: details)
  endforeach
endif
