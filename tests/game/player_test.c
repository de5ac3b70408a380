#include "world.h"

#include <math.h>

TEST(looking_steers_the_aim_but_walking_uses_yaw_alone)
{
    World world = world_open("", "");
    pawl_sim_step(world.sim, &(PawlInput){.look = {{PAWL_PI / 2, -9}}});
    assert_vec3_near(pawl_player_aim(world.sim, world.player), pawl_vec3(-0.01f, -1, 0), 1e-4);
    world_run(&world, 60, 0, 0.5f, 0);
    assert_vec3_near(pawl_walker_state(world.sim, world.player).velocity, pawl_vec3(-3, 0, 0),
                     1e-4);
    world_wait(&world, 30);
    world_run(&world, 60, 1, 0, HOLD(SPRINT));
    assert_vec3_near(pawl_walker_state(world.sim, world.player).velocity, pawl_vec3(0, 0, -10),
                     1e-4);
    assert_near(pawl_entity_eye(world.sim, world.player).y, 1.6, 0.002);
    world_close(&world);
}

TEST(a_held_jump_jumps_once_to_its_full_height)
{
    World world = world_open("", "");
    world_wait(&world, 2);
    float apex = 0;
    size_t jumps = 0;
    size_t landings = 0;
    for (int step = 0; step < 120; step++) {
        world_run(&world, 1, 0, 0, HOLD(JUMP));
        apex = pawl_max(apex, player_feet(&world).y);
        jumps += event_count(&world, &pawl_jumped_event);
        landings += event_count(&world, &pawl_landed_event);
    }
    assert_near(apex, 1.4, 0.01);
    assert_true(jumps == 1 && landings == 1);
    world_close(&world);
}

TEST(crouching_fits_a_crawlway_and_standing_waits_for_room)
{
    World world = world_open("{'at':[0,2.2,-3],'size':[9,2,2]}", "");
    world_run(&world, 60, 0, 1, 0);
    assert_near(player_feet(&world).z, -1.65, 0.01);
    world_run(&world, 40, 0, 1, HOLD(CROUCH) | HOLD(SPRINT));
    world_run(&world, 5, 0, 1, 0);
    assert_near(pawl_walker_state(world.sim, world.player).velocity.z, -1.9, 1e-4);
    assert_near(pawl_player_eye_height(world.sim, world.player), 1.6 * 1.1 / 1.8, 1e-5);
    world_run(&world, 60, 0, 1, 0);
    assert_near(pawl_player_eye_height(world.sim, world.player), 1.6, 1e-5);
    world_close(&world);
}

TEST(walking_into_a_crate_pushes_it_at_walking_speed_whatever_its_mass)
{
    World world = world_open("", "{'type':'crate','name':'c','at':[0,0,-2],'mass':5000}");
    world_run(&world, 120, 0, 0.5f, 0);
    assert_near(pawl_entity_feet(world.sim, named(&world, "c")).z, -6.3, 0.8);
    assert_false(is_stuck_in_solid(world.sim, world.player));
    world_close(&world);
}

TEST(an_input_of_any_bits_leaves_a_valid_state)
{
    World world = world_open("", "");
    const float oddities[] = {NAN, INFINITY, -3e38f, 1e-42f, 77};
    for (size_t i = 0; i < 50; i++) {
        float a = oddities[i % 5];
        float b = oddities[i / 5 % 5];
        pawl_sim_step(
            world.sim,
            &(PawlInput){{{a, b}}, {{b, a}}, UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX});
        assert_true(pawl_state_check(pawl_sim_state(world.sim), pawl_sim_state(world.sim), NULL));
    }
    world_close(&world);
}

TEST(falling_for_ever_leaves_a_state_that_can_be_saved)
{
    World world = world_open("", "{'type':'crate','at':[150,0,0]}");
    pawl_entity_teleport(world.sim, world.player, pawl_vec3(120, 0, 0));
    world_run(&world, 120000, 0, 1, 0);
    assert_true(player_feet(&world).y < -1000);
    assert_true(pawl_state_check(pawl_sim_state(world.sim), pawl_sim_state(world.sim), NULL));
    world_close(&world);
}

TEST(several_players_start_apart_and_follow_their_own_input)
{
    World world = world_open_with((PawlSimDesc){.players = 3}, "", "");
    const PawlInput inputs[3] = {[1].move.y = 1};
    for (int step = 0; step < 30; step++) {
        pawl_sim_step(world.sim, inputs);
    }
    for (uint32_t number = 0; number < 3; number++) {
        PawlEntity player = pawl_player(world.sim, number);
        assert_false(is_stuck_in_solid(world.sim, player));
        assert_int_equal(pawl_entity_feet(world.sim, player).z < -1, number == 1);
    }
    world_close(&world);
}

TEST(stairs_are_gone_down_grounded_at_a_walk_a_sprint_or_a_crouch)
{
    PawlBuffer stairs = {0};
    for (int i = 0; i < 15; i++) {
        pawl_buffer_print(&stairs, "%s{'at':[0,%g,%g],'size':[4,0.2,4]}", i ? "," : "",
                          2.9 - 0.2 * i, -0.3 * i);
    }
    const uint32_t gaits[] = {0, HOLD(SPRINT), HOLD(CROUCH)};
    for (int trial = 0; trial < 6; trial++) {
        PawlSimTuning tuning = pawl_sim_tuning();
        tuning.player_is_capsule = trial % 2;
        World world = world_open_with((PawlSimDesc){.tuning = &tuning}, stairs.data, "");
        pawl_entity_teleport(world.sim, world.player, pawl_vec3(0, 3.01f, 0));
        while (player_feet(&world).z > -7) {
            world_run(&world, 1, 0, 1, gaits[trial / 2]);
            assert_true(pawl_walker_state(world.sim, world.player).grounded);
        }
        world_close(&world);
    }
    pawl_buffer_free(&stairs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(looking_steers_the_aim_but_walking_uses_yaw_alone),
        cmocka_unit_test(a_held_jump_jumps_once_to_its_full_height),
        cmocka_unit_test(crouching_fits_a_crawlway_and_standing_waits_for_room),
        cmocka_unit_test(walking_into_a_crate_pushes_it_at_walking_speed_whatever_its_mass),
        cmocka_unit_test(an_input_of_any_bits_leaves_a_valid_state),
        cmocka_unit_test(falling_for_ever_leaves_a_state_that_can_be_saved),
        cmocka_unit_test(several_players_start_apart_and_follow_their_own_input),
        cmocka_unit_test(stairs_are_gone_down_grounded_at_a_walk_a_sprint_or_a_crouch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
