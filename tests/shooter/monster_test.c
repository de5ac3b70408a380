#include "arena.h"

static const ShooterMonster *monster_named(const World *world, const char *name)
{
    return pawl_get(world->sim, named(world, name), &shooter_monster_component);
}

static int steps_until(World *world, const char *name, ShooterMonsterState state)
{
    int steps = 0;
    for (; monster_named(world, name)->state != state; steps++) {
        assert_true(steps < 2000);
        world_wait(world, 1);
    }
    return steps;
}

TEST(a_runner_notices_chases_and_strikes_until_the_player_is_dead)
{
    for (uint32_t crouch = 0; crouch <= HOLD(CROUCH); crouch += HOLD(CROUCH)) {
        World world =
            arena_open("", "{'type':'monster','name':'m','kind':'runner','at':[0,1,-12]}");
        assert_int_equal(steps_until(&world, "m", SHOOTER_ALERT), 1);
        assert_int_equal(event_count(&world, &shooter_woke_event), 1);
        assert_int_equal(steps_until(&world, "m", SHOOTER_CHASE), 21);
        world_run(&world, 60, 0, 0, crouch);
        assert_near(pawl_walker_state(world.sim, named(&world, "m")).velocity.z, 5.4, 0.01);
        world_run(&world, 100, 0, 0, crouch);
        assert_int_equal(monster_named(&world, "m")->state, SHOOTER_ATTACK);
        assert_near(damage_to(&world, world.player), 9, 0);
        world_run(&world, 38 * 4, 0, 0, crouch);
        assert_near(damage_to(&world, world.player), 45, 0);
        world_run(&world, 300, 0, 0, crouch);
        assert_int_equal(pawl_sim_outcome(world.sim), PAWL_DEAD);
        uint32_t last_strike = monster_named(&world, "m")->struck;
        world_run(&world, 100, 0, -1, 0);
        assert_true(monster_named(&world, "m")->struck == last_strike &&
                    player_feet(&world).z == 0);
        world_close(&world);
    }
}

TEST(a_hidden_monster_sleeps_until_a_shot_is_near_enough_and_then_comes_round_the_wall)
{
    World world = arena_open("{'at':[0,2,-5],'size':[12,4,1]}",
                             "{'type':'monster','name':'near','kind':'tank','at':[0,0,-10]},{'type'"
                             ":'monster','name':'far','kind':'tank','at':[0,0,-17]}");
    world_wait(&world, 100);
    assert_int_equal(monster_named(&world, "near")->state, SHOOTER_IDLE);
    world_tap(&world, FIRE);
    assert_true(monster_named(&world, "near")->state == SHOOTER_CHASE &&
                monster_named(&world, "far")->state == SHOOTER_IDLE);
    steps_until(&world, "near", SHOOTER_ATTACK);
    assert_true(pawl_entity_feet(world.sim, named(&world, "near")).z > -3);
    world_close(&world);
}

TEST(a_monster_does_not_attack_from_out_of_reach_or_out_of_sight_for_ever)
{
    World world = arena_open("{'at':[20,2,-5],'size':[20,4,1]}",
                             "{'type':'monster','name':'m','kind':'runner','at':[0,0,-1.7]}");
    steps_until(&world, "m", SHOOTER_ATTACK);
    pawl_entity_teleport(
        world.sim, world.player,
        glms_vec3_add(pawl_entity_feet(world.sim, named(&world, "m")), pawl_vec3(0, 0, 1.95f)));
    world_wait(&world, 90);
    assert_true(damage_to(&world, world.player) > 0);
    world_close(&world);

    world = arena_open("{'at':[12,2,-5],'size':[20,4,1]}",
                       "{'type':'monster','name':'m','kind':'shooter','at':[0,0,-10]}");
    steps_until(&world, "m", SHOOTER_ATTACK);
    pawl_entity_teleport(world.sim, world.player, pawl_vec3(10, 0, -3));
    assert_int_equal(steps_until(&world, "m", SHOOTER_CHASE), 1);
    world_close(&world);
}

TEST(a_hit_staggers_once_and_not_again_within_the_pain_timer)
{
    World world = arena_open("", "{'type':'monster','name':'m','kind':'runner','at':[0,0,-50]}");
    const PawlDamage graze = {1, world.player};
    pawl_damage(world.sim, named(&world, "m"), &graze);
    assert_int_equal(steps_until(&world, "m", SHOOTER_CHASE), 16);
    pawl_damage(world.sim, named(&world, "m"), &graze);
    assert_int_equal(monster_named(&world, "m")->state, SHOOTER_CHASE);
    world_wait(&world, 11);
    pawl_damage(world.sim, named(&world, "m"), &graze);
    assert_int_equal(monster_named(&world, "m")->state, SHOOTER_HURT);
    pawl_damage(world.sim, named(&world, "m"), &(PawlDamage){99});
    world_wait(&world, 60);
    assert_true(monster_named(&world, "m")->state == SHOOTER_DEAD &&
                shooter_tally(world.sim).kills == 1);
    world_close(&world);
}

TEST(a_tank_flinches_at_about_one_hit_in_seven)
{
    World world = arena_open("", "{'type':'monster','name':'m','kind':'tank','at':[0,0,-50]}");
    ShooterMonster *tank = pawl_get(world.sim, named(&world, "m"), &shooter_monster_component);
    int flinches = 0;
    for (int hit = 0; hit < 2000; hit++) {
        *tank = (ShooterMonster){.species = SHOOTER_TANK, .state = SHOOTER_CHASE};
        pawl_damage(world.sim, named(&world, "m"), &(PawlDamage){0.01f});
        flinches += tank->state == SHOOTER_HURT;
    }
    assert_in_range(flinches, 250, 350);
    world_close(&world);
}

TEST(a_shooter_leads_a_moving_target_and_cannot_aim_steeply)
{
    World world = arena_open("", "{'type':'monster','name':'m','kind':'shooter','at':[4,0,-20]}");
    world_run(&world, 145, 0.5f, 0, 0);
    assert_true(damage_to(&world, world.player) > 15);
    world_close(&world);

    world = arena_open("{'at':[0,4,0],'size':[0.8,8,0.8]}",
                       "{'type':'monster','name':'m','kind':'shooter','at':[0,0,-9]}");
    pawl_entity_teleport(world.sim, world.player, pawl_vec3(0, 8, 0));
    while (event_count(&world, &shooter_shot_event) == 0) {
        assert_true(pawl_sim_steps(world.sim) < 100);
        world_wait(&world, 1);
    }
    const ShooterShot *shot = pawl_events(world.sim, &shooter_shot_event).first;
    assert_near(shot->direction.y / shot->direction.z, 0.4, 1e-4);
    world_close(&world);
}

TEST(a_monster_hurt_by_another_fights_it_to_the_death_and_then_returns)
{
    World world = arena_open("", "{'type':'monster','name':'t','kind':'tank','at':[0,0,-20]},{'"
                                 "type':'monster','name':'s','kind':'shooter','at':[0,0,-26]}");
    inventory_of(&world)->invulnerability = 100000;
    steps_until(&world, "s", SHOOTER_DEAD);
    assert_true(pawl_entity_equal(monster_named(&world, "t")->feud, named(&world, "s")));
    assert_true(pawl_entity_feet(world.sim, named(&world, "t")).z < -20);
    world_wait(&world, 800);
    assert_true(monster_named(&world, "t")->state == SHOOTER_ATTACK &&
                pawl_entity_feet(world.sim, named(&world, "t")).z > -3);
    assert_near(damage_to(&world, world.player), 0, 0);
    world_close(&world);
}

static World feud_across(const char *brushes, const char *between)
{
    char entities[512];
    pawl_format(entities, sizeof entities,
                "{'type':'monster','name':'m','kind':'runner','at':[0,4,-70]},"
                "{'type':'monster','name':'foe','kind':'tank','at':[0,4,-60]}%s",
                between);
    World world = arena_open(brushes, entities);
    pawl_damage(world.sim, named(&world, "m"),
                &(PawlDamage){.amount = 1, .source = named(&world, "foe")});
    return world;
}

TEST(a_feud_leads_round_a_crate)
{
    World world =
        feud_across("{'at':[0,2,-65],'size':[12,4,14]}", ",{'type':'crate','at':[0,4,-66]}");
    world_wait(&world, 130);
    assert_true(pawl_entity_feet(world.sim, named(&world, "m")).z > -64);
    world_close(&world);
}

TEST(a_feud_leads_nobody_off_a_ledge)
{
    World world =
        feud_across("{'at':[0,2,-70],'size':[6,4,6]},{'at':[0,2,-60],'size':[6,4,6]}", "");
    world_wait(&world, 200);
    assert_vec3_near(pawl_entity_feet(world.sim, named(&world, "m")), pawl_vec3(0, 4, -67.3f), 0.3);
    world_close(&world);
}

TEST(a_patrol_goes_on_when_a_crate_lies_on_one_of_its_points)
{
    World world = arena_open("", "{'type':'monster','name':'m','kind':'runner','at':[0,0,-50],"
                                 "'route':[[6,0,-50],[6,0,-56]]},{'type':'crate','at':[6,0,-50]}");
    world_wait(&world, 240);
    assert_int_equal(monster_named(&world, "m")->waypoint, 1);
    world_close(&world);
}

TEST(a_patrol_loops_with_its_pauses)
{
    World world = arena_open("", "{'type':'monster','name':'m','kind':'runner','at':[0,0,-50],'"
                                 "route':[[6,0,-50],[6,0,-56]],'pause':1}");
    uint32_t arrivals = 0;
    int resting = 0;
    for (int step = 0; step < 1200; step++) {
        uint32_t before = monster_named(&world, "m")->waypoint;
        world_wait(&world, 1);
        if (monster_named(&world, "m")->waypoint != before) {
            const PawlVec3 stops[] = {{{6, 0, -50}}, {{6, 0, -56}}, {{0, 0, -50}}};
            assert_vec3_near(pawl_entity_feet(world.sim, named(&world, "m")), stops[arrivals++ % 3],
                             0.6);
        }
        resting += glms_vec3_norm(pawl_walker_state(world.sim, named(&world, "m")).velocity) == 0;
    }
    assert_true(arrivals == 5 && resting > 270 && resting < 300);
    world_close(&world);
}

TEST(a_spawner_releases_its_waves_once_clear_of_walls_and_each_other)
{
    World world = arena_open("{'at':[1,2,-60],'size':[0.2,4,9]}",
                             "{'type':'spawner','name':'s','at':[0,0,-60],'waves':[{'kind':'runner'"
                             ",'count':3,'delay':0.5},{'kind':'tank','count':12,'delay':2}]}");
    assert_int_equal(shooter_tally(world.sim).monsters, 15);
    assert_int_equal(activate(&world, "s"), PAWL_ACTIVATED);
    assert_int_equal(activate(&world, "s"), PAWL_NOTHING_TO_DO);
    size_t spawned = 0;
    for (int step = 0; step < 600; step++) {
        world_wait(&world, 1);
        PAWL_EACH_EVENT (spawn, world.sim, pawl_spawned_event) {
            spawned++;
            assert_true(pawl_entity_feet(world.sim, spawn->entity).x < 0.9f);
            assert_false(is_stuck_in_solid(world.sim, spawn->entity));
        }
        assert_true(step < 150 ? spawned == (step < 30 ? 0 : 3) : spawned > 3);
        assert_int_equal(shooter_tally(world.sim).monsters, 15);
    }
    assert_int_equal(spawned, 15);
    world_close(&world);
}

TEST(falling_out_of_the_level_kills_even_the_invulnerable)
{
    World world = arena_open("", "{'type':'monster','kind':'runner','at':[150,0,0]}");
    inventory_of(&world)->invulnerability = 100000;
    pawl_entity_teleport(world.sim, world.player, pawl_vec3(-150, 0, 0));
    world_wait(&world, 200);
    assert_true(pawl_sim_outcome(world.sim) == PAWL_DEAD && shooter_tally(world.sim).kills == 1);
    assert_near(shooter_tally(world.sim).seconds, 1.75, 0.1);
    world_close(&world);
}

TEST(a_monster_cannot_hurt_a_player_who_has_finished)
{
    World world = arena_open("", "{'type':'exit','at':[0,1,0]},"
                                 "{'type':'monster','name':'m','kind':'runner','at':[0,0,-1.5]}");
    world_wait(&world, 200);
    assert_true(pawl_sim_outcome(world.sim) == PAWL_COMPLETE && monster_named(&world, "m")->struck);
    assert_near(damage_to(&world, world.player), 0, 0);
    world_close(&world);
}

TEST(a_monster_goes_for_the_nearest_living_player)
{
    World world = world_open_with((PawlSimDesc){.kinds = shooter_kinds_create(NULL), .players = 2},
                                  "", "{'type':'monster','kind':'runner','at':[14,0,0]}");
    PawlEntity second = pawl_player(world.sim, 1);
    pawl_entity_teleport(world.sim, second, pawl_vec3(10, 0, 0));
    while (pawl_is_alive(world.sim, second)) {
        assert_true(pawl_sim_steps(world.sim) < 1000 && damage_to(&world, world.player) == 0);
        pawl_sim_step(world.sim, NULL);
    }
    assert_int_equal(pawl_sim_outcome(world.sim), PAWL_PLAYING);
    while (pawl_sim_outcome(world.sim) != PAWL_DEAD) {
        assert_true(pawl_sim_steps(world.sim) < 2000);
        pawl_sim_step(world.sim, NULL);
    }
    world_close(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_runner_notices_chases_and_strikes_until_the_player_is_dead),
        cmocka_unit_test(
            a_hidden_monster_sleeps_until_a_shot_is_near_enough_and_then_comes_round_the_wall),
        cmocka_unit_test(a_monster_does_not_attack_from_out_of_reach_or_out_of_sight_for_ever),
        cmocka_unit_test(a_hit_staggers_once_and_not_again_within_the_pain_timer),
        cmocka_unit_test(a_tank_flinches_at_about_one_hit_in_seven),
        cmocka_unit_test(a_shooter_leads_a_moving_target_and_cannot_aim_steeply),
        cmocka_unit_test(a_monster_hurt_by_another_fights_it_to_the_death_and_then_returns),
        cmocka_unit_test(a_feud_leads_round_a_crate),
        cmocka_unit_test(a_feud_leads_nobody_off_a_ledge),
        cmocka_unit_test(a_patrol_goes_on_when_a_crate_lies_on_one_of_its_points),
        cmocka_unit_test(a_patrol_loops_with_its_pauses),
        cmocka_unit_test(a_spawner_releases_its_waves_once_clear_of_walls_and_each_other),
        cmocka_unit_test(falling_out_of_the_level_kills_even_the_invulnerable),
        cmocka_unit_test(a_monster_cannot_hurt_a_player_who_has_finished),
        cmocka_unit_test(a_monster_goes_for_the_nearest_living_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
