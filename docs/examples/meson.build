test('two_peers', executable('two-peers', 'two_peers.c', dependencies: core_dep), suite: 'examples')
subdir('platformer/src')
