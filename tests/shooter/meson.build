foreach name : ['bot', 'fight', 'grenade', 'loadout', 'logic', 'map_movers', 'match', 'monster', 'moves', 'own_roster', 'pickup', 'rollback', 'roster', 'slips', 'spawns', 'weapon']
  test(
    name,
    executable(name + '_test', name + '_test.c', dependencies: [world_dep, shooter_dep]),
    env: test_env,
    suite: 'shooter',
  )
endforeach

match_bots_test = executable('match_bots_test', 'match_bots_test.c', dependencies: [test_dep, shooter_dep])
test('match_bots', match_bots_test, env: test_env, suite: 'shooter', timeout: 120)
test('match_bots_long', match_bots_test, args: 'long', env: test_env, suite: ['shooter', 'long'], timeout: 600)
