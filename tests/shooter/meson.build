foreach name : ['fight', 'logic', 'map_movers', 'monster', 'pickup', 'rollback', 'slips', 'spawns', 'weapon']
  test(
    name,
    executable(name + '_test', name + '_test.c', dependencies: [world_dep, shooter_dep]),
    env: test_env,
    suite: 'shooter',
  )
endforeach

test(
  'own_roster',
  executable('own_roster_test', 'own_roster_test.c', dependencies: [world_dep, shooter_mechanics_dep]),
  env: test_env,
  suite: 'shooter',
)
