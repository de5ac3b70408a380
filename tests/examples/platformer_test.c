/* The starter game's moves, enemies and checkpoints. */
#include "platformer.h"
#include "world.h"

#define DASH PAWL_ACTION_BIT(ACTION_DASH)

static PawlSim *create_sim(const PawlLevel *level, const PawlKinds *kinds)
{
    PawlSimTuning tuning = platformer_tuning();
    return pawl_sim_create(
        &(PawlSimDesc){.level = level, .kinds = kinds, .tuning = &tuning, .no_navigation = true},
        NULL);
}

/* The runner faces +Z, and has landed. */
static World open_level(const char *brushes, const char *entities)
{
    World world = world_open_with((PawlSimDesc){.kinds = platformer_kinds()}, brushes, entities);
    pawl_sim_destroy(world.sim);
    world.sim = create_sim(world.level, world.kinds);
    world_wait(&world, 2);
    return world;
}

static PawlVec3 velocity(const World *world)
{
    return pawl_walker_state(world->sim, world->player).velocity;
}

static float apex(World *world, uint32_t held)
{
    while (velocity(world).y > 0) {
        world_run(world, 1, 0, 0, held);
    }
    return player_feet(world).y;
}

TEST(a_jump_is_cut_by_letting_go_and_one_more_is_had_in_the_air)
{
    World world = open_level("", "");
    world_tap(&world, HOLD(JUMP));
    assert_near(apex(&world, HOLD(JUMP)), 1.96, 0.02);
    world_tap(&world, HOLD(JUMP));
    assert_near(velocity(&world).y, 8.2, 1e-5);
    apex(&world, HOLD(JUMP));
    world_tap(&world, HOLD(JUMP));
    assert_true(velocity(&world).y < 0);
    world_wait(&world, 60);
    world_tap(&world, HOLD(JUMP));
    assert_near(apex(&world, 0), 0.5, 0.05);
    world_close(&world);
}

TEST(a_dash_is_flat_fades_on_the_ground_and_needs_its_cooldown)
{
    World world = open_level("", "");
    world_run(&world, 6, 0, 1, DASH);
    assert_vec3_near(velocity(&world), pawl_vec3(0, 0, 14), 0.01);
    world_run(&world, 20, 0, 1, 0);
    world_run(&world, 7, 0, 1, DASH);
    assert_near(velocity(&world).z, 6, 0.01);
    world_tap(&world, DASH);
    assert_true(velocity(&world).z > 17);
    world_close(&world);
}

TEST(crouching_slides_from_a_run_jumps_long_and_pounds_from_the_air)
{
    World world = open_level("", "");
    world_run(&world, 30, 0, 1, 0);
    world_run(&world, 30, 0, 1, HOLD(CROUCH));
    assert_near(velocity(&world).z, 11, 0.01);
    world_run(&world, 1, 0, 1, HOLD(CROUCH) | HOLD(JUMP));
    assert_vec3_near(velocity(&world), pawl_vec3(0, 6, 12), 0.01);
    world_run(&world, 12, 0, 1, 0);
    world_tap(&world, HOLD(CROUCH));
    assert_vec3_near(velocity(&world), pawl_vec3(0, -26, 0), 0.5);
    world_run(&world, 30, 0, 1, HOLD(CROUCH));
    assert_near(velocity(&world).z, 2.4, 0.01);
    world_close(&world);
}

TEST(a_wall_slows_a_fall_and_gives_a_jump_that_restores_the_air_jump)
{
    World world = open_level("{'at':[0,10,0.95],'size':[9,20,1]}", "");
    pawl_entity_teleport(world.sim, world.player, pawl_vec3(0, 12, 0));
    ((Runner *)pawl_get(world.sim, world.player, &runner_component))->air_jump = false;
    world_wait(&world, 40);
    assert_near(velocity(&world).y, -3.2, 1e-5);
    world_tap(&world, HOLD(JUMP));
    assert_vec3_near(velocity(&world), pawl_vec3(0, 9, -7.5f), 1e-4);
    apex(&world, HOLD(JUMP));
    world_tap(&world, HOLD(JUMP));
    assert_near(velocity(&world).y, 8.2, 1e-5);
    world_close(&world);
}

TEST(pressing_toward_a_ledge_climbs_it_if_it_is_in_reach)
{
    for (int high = 0; high < 2; high++) {
        World world = open_level(high ? "{'at':[0,1.8,5.4],'size':[9,3.6,10]}"
                                      : "{'at':[0,1.65,5.4],'size':[9,3.3,10]}",
                                 "");
        world_run(&world, 100, 0, 1, HOLD(JUMP));
        assert_near(player_feet(&world).y, high ? 0 : 3.3, 0.01);
        world_close(&world);
    }
}

TEST(ice_is_slippery_and_mud_is_slow)
{
    World world = open_level("{'at':[0,0,10],'size':[9,0.02,22],'surface':'ice'},{'at':[20,0,10],'"
                             "size':[9,0.02,22],'material':'mud'}",
                             "");
    world_run(&world, 15, 0, 1, 0);
    assert_near(velocity(&world).z, 3, 0.01);
    world_wait(&world, 20);
    assert_near(velocity(&world).z, 2, 0.01);
    pawl_entity_teleport(world.sim, world.player, pawl_vec3(20, 0.02f, 0));
    world_run(&world, 60, 0, 1, HOLD(SPRINT));
    assert_near(velocity(&world).z, 3.4, 0.01);
    world_close(&world);
}

TEST(landing_on_an_enemy_kills_it_and_touching_one_hurts)
{
    World world =
        open_level("", "{'type':'enemy','name':'e','at':[0,0,0.72],'route':[[0,0,0.72]]}");
    world_wait(&world, 28);
    assert_near(((PawlHealth *)pawl_get(world.sim, world.player, &pawl_health_component))->points,
                70, 0.01);
    pawl_entity_teleport(world.sim, world.player, pawl_vec3(0, 0.9f, 0.72f));
    while (pawl_is_alive(world.sim, named(&world, "e"))) {
        assert_true(pawl_sim_steps(world.sim) < 60);
        world_wait(&world, 1);
    }
    assert_near(velocity(&world).y, 7.5, 1e-5);
    world_close(&world);
}

TEST(a_patrol_turns_back_at_a_drop_that_a_leaper_crosses)
{
    World world =
        open_level("{'at':[0,5,22],'size':[9,1,6]},{'at':[0,5,31],'size':[9,1,6]}",
                   "{'type':'enemy','name':'p','at':[-2,5.5,20],'route':[[-2,5.5,33]]},{'type':'"
                   "enemy','name':'l','kind':'leaper','at':[2,5.5,20],'route':[[2,5.5,33]]}");
    float furthest[2] = {0};
    for (int step = 0; step < 900; step++) {
        world_wait(&world, 1);
        for (int i = 0; i < 2; i++) {
            PawlVec3 feet = pawl_entity_feet(world.sim, named(&world, i ? "l" : "p"));
            assert_true(feet.y > 5.49f);
            furthest[i] = pawl_max(furthest[i], feet.z);
        }
    }
    assert_near(furthest[0], 24.2, 0.15);
    assert_near(furthest[1], 32.5, 0.15);
    world_close(&world);
}

TEST(a_fall_returns_to_the_highest_checkpoint_with_the_purse_kept)
{
    World world = open_level("", "{'type':'checkpoint','order':2,'at':[0,1,3],'respawn':[7,0,7]},{'"
                                 "type':'checkpoint','order':1,'at':[0,1,6]},"
                                 "{'type':'collectible','what':'gem','count':3,'at':[0,1,4]}");
    world_run(&world, 80, 0, 1, 0);
    world_run(&world, 80, 0, -1, 0);
    pawl_entity_teleport(world.sim, world.player, pawl_vec3(0, -21, 0));
    world_wait(&world, 40);
    assert_vec3_near(player_feet(&world), pawl_vec3(7, 0, 7), 0.01);
    assert_true(pawl_is_alive(world.sim, world.player) && platformer_purse(world.sim, "gem") == 3 &&
                platformer_purse(world.sim, "coin") == 0);
    world_close(&world);
}

TEST(four_runners_join_late_and_one_who_falls_returns_beside_another)
{
    World world = world_open_with(
        (PawlSimDesc){.kinds = platformer_kinds(), .players = 4, .open_seats = true}, "", "");
    PawlInput inputs[4] = {0};
    for (uint32_t seat = 0; seat < 4; seat++) {
        inputs[seat].occupant = 1;
        pawl_sim_step(world.sim, inputs);
        assert_non_null(pawl_get(world.sim, pawl_player(world.sim, seat), &runner_component));
    }
    PawlEntity faller = pawl_player(world.sim, 3);
    PawlVec3 start = pawl_entity_feet(world.sim, faller);
    pawl_entity_teleport(world.sim, faller, pawl_vec3(0, -21, 0));
    pawl_entity_teleport(world.sim, pawl_player(world.sim, 0), start);
    for (int step = 0; step < 40; step++) {
        pawl_sim_step(world.sim, inputs);
        assert_false(pawl_is_alive(world.sim, faller) && is_stuck_in_solid(world.sim, faller));
    }
    assert_vec3_near(pawl_entity_feet(world.sim, faller), start, 2);
    world_close(&world);
}

static void finish_under_sync_check(TestPath level_path, TestPath script_path)
{
    PawlIssues issues = {0};
    PawlKinds *kinds = platformer_kinds();
    PawlLevel *level = pawl_level_load(level_path.text, kinds, &issues);
    PawlScript *script = pawl_script_load(script_path.text, kinds, &issues);
    assert_int_equal(issues.count, 0);
    PawlSim *sim = create_sim(level, kinds);
    PawlStepper stepper = pawl_sim_stepper(sim);
    PawlSyncCheck *check = pawl_sync_check_create(&stepper, NULL);
    stepper = pawl_sync_check_stepper(check);
    for (PawlInput input; pawl_script_next(script, &input);) {
        pawl_stepper_step(&stepper, &input);
    }
    assert_null(pawl_sync_check_fault(check));
    assert_int_equal(pawl_sim_outcome(sim), PAWL_COMPLETE);
    uint64_t hash = pawl_state_hash(pawl_sim_state(sim));
    assert_true(pawl_save_write(pawl_sim_state(sim), NULL, scratch_path("save").text, NULL));
    pawl_sim_restart(sim);
    assert_true(pawl_save_load(pawl_sim_state(sim), scratch_path("save").text, NULL) &&
                hash == pawl_state_hash(pawl_sim_state(sim)));
    pawl_sync_check_destroy(check);
    pawl_sim_destroy(sim);
    pawl_script_destroy(script);
    pawl_level_destroy(level);
    pawl_kinds_destroy(kinds);
}

TEST(a_script_finishes_its_own_level_with_all_state_in_the_block)
{
    finish_under_sync_check(source_path("docs/examples/platformer/assets/levels/islands.json"),
                            source_path("docs/examples/platformer/assets/levels/islands.jsonl"));
}

TEST(a_script_finishes_the_real_platformer_level)
{
    finish_under_sync_check(reference_path("levels/samples/first_steps.json"),
                            source_path("tests/examples/first_steps.jsonl"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_is_cut_by_letting_go_and_one_more_is_had_in_the_air),
        cmocka_unit_test(a_dash_is_flat_fades_on_the_ground_and_needs_its_cooldown),
        cmocka_unit_test(crouching_slides_from_a_run_jumps_long_and_pounds_from_the_air),
        cmocka_unit_test(a_wall_slows_a_fall_and_gives_a_jump_that_restores_the_air_jump),
        cmocka_unit_test(pressing_toward_a_ledge_climbs_it_if_it_is_in_reach),
        cmocka_unit_test(ice_is_slippery_and_mud_is_slow),
        cmocka_unit_test(landing_on_an_enemy_kills_it_and_touching_one_hurts),
        cmocka_unit_test(a_patrol_turns_back_at_a_drop_that_a_leaper_crosses),
        cmocka_unit_test(a_fall_returns_to_the_highest_checkpoint_with_the_purse_kept),
        cmocka_unit_test(four_runners_join_late_and_one_who_falls_returns_beside_another),
        cmocka_unit_test(a_script_finishes_its_own_level_with_all_state_in_the_block),
        cmocka_unit_test(a_script_finishes_the_real_platformer_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
