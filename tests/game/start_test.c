/* Where several players start. */
#include "world.h"

#include <pawl/core/text.h>

/* A world with none of the floor and spawn that world_open adds. */
static World open_level(uint32_t players, const char *brushes, const char *entities)
{
    World world = {.kinds = plain_kinds()};
    PawlBuffer text = {0};
    pawl_buffer_print(&text, "{'brushes':[%s],'entities':[%s]}", brushes, entities);
    PawlIssues issues = {0};
    world.level = pawl_level_parse(quoted(text.data), text.size, NULL, &issues);
    assert_non_null(world.level);
    world.sim = pawl_sim_create(
        &(PawlSimDesc){.level = world.level, .kinds = world.kinds, .players = players}, NULL);
    assert_non_null(world.sim);
    pawl_issues_free(&issues);
    pawl_buffer_free(&text);
    return world;
}

static PawlVec3 feet_of(const World *world, uint32_t number)
{
    return pawl_entity_feet(world->sim, pawl_player(world->sim, number));
}

/* Each is clear of everything, and after a second still stands on a brush where it started. */
static void assert_all_stand(const World *world)
{
    uint32_t players = pawl_sim_desc(world->sim)->players;
    PawlVec3 starts[PAWL_MAX_PLAYERS] = {0};
    for (uint32_t i = 0; i < players; i++) {
        starts[i] = feet_of(world, i);
        assert_false(is_stuck_in_solid(world->sim, pawl_player(world->sim, i)));
    }
    for (int step = 0; step < 60; step++) {
        pawl_sim_step(world->sim, NULL);
    }
    for (uint32_t i = 0; i < players; i++) {
        PawlCharacterState state = pawl_walker_state(world->sim, pawl_player(world->sim, i));
        assert_true(pawl_collider_is_static(state.ground));
        assert_near(state.feet.x, starts[i].x, 0.01);
        assert_near(state.feet.z, starts[i].z, 0.01);
    }
}

TEST(eight_players_stand_apart_on_any_bridge_or_in_any_corridor)
{
    PawlRandom random = pawl_random_seed(3, 0);
    for (int trial = 0; trial < 200; trial++) {
        float width = pawl_random_between(&random, 0.75f, 3);
        float x = pawl_random_between(&random, -0.5f, 0.5f) * (width - 0.72f);
        float z = pawl_random_between(&random, -5.6f, 5.6f);
        float yaw = pawl_random_between(&random, -3, 3);
        PawlBuffer brushes = {0};
        pawl_buffer_print(&brushes, "{'at':[0,-0.5,0],'size':[%g,1,12]}", width);
        if (trial % 2) {
            pawl_buffer_print(
                &brushes,
                ",{'at':[%g,1,0],'size':[0.1,2,12]},{'at':[%g,1,0],'size':[0.1,2,12]},"
                "{'at':[0,2.4,0],'size':[9,1,12]},{'at':[0,-0.6,0],'size':[40,1,12]}",
                width / 2 + 0.05, -width / 2 - 0.05);
        }
        char spawn[100];
        pawl_format(spawn, sizeof spawn, "{'type':'player_spawn','at':[%g,0,%g],'yaw':%g}", x, z,
                    yaw);
        World world = open_level(8, brushes.data, spawn);
        assert_all_stand(&world);
        for (uint32_t i = 0; i < 8; i++) {
            assert_true(fabsf(feet_of(&world, i).x) <= width / 2);
        }
        world_close(&world);
        pawl_buffer_free(&brushes);
    }
}

TEST(eight_players_fit_on_a_ledge_two_metres_square)
{
    World world = open_level(8, "{'at':[0,-0.5,0],'size':[2,1,2]}", "{'type':'player_spawn'}");
    assert_all_stand(&world);
    world_close(&world);
}

TEST(players_stand_on_the_ramp_under_a_spawn_in_the_air)
{
    World world = open_level(8, "{'at':[0,3,0],'size':[12,6,1],'ramp':'+x'}",
                             "{'type':'player_spawn','at':[0,4,0]}");
    assert_all_stand(&world);
    world_close(&world);
}

TEST(players_take_the_spawns_in_turn)
{
    World world =
        open_level(5, "{'at':[0,-0.5,0],'size':[200,1,200]}",
                   "{'type':'player_spawn'},{'type':'player_spawn','at':[30,0,0],'yaw':1},"
                   "{'type':'player_spawn','at':[60,0,0],'yaw':2}");
    assert_all_stand(&world);
    for (uint32_t i = 0; i < 5; i++) {
        assert_near(feet_of(&world, i).x, 30 * (i % 3), i < 3 ? 0 : 1.5);
        assert_near(pawl_entity_yaw(world.sim, pawl_player(world.sim, i)), i % 3, 1e-6);
    }
    world_close(&world);
}

TEST(players_whose_spawns_coincide_start_apart)
{
    World world = open_level(2, "{'at':[0,-0.5,0],'size':[9,1,9]}",
                             "{'type':'player_spawn'},{'type':'player_spawn','at':[0.2,0,0]}");
    assert_all_stand(&world);
    world_close(&world);
}

TEST(nobody_starts_in_a_crate_or_an_exit_beside_the_spawn)
{
    World world = open_level(8, "{'at':[0,-0.5,0],'size':[20,1,20]}",
                             "{'type':'player_spawn'},{'type':'crate','at':[1.1,0,0]},"
                             "{'type':'exit','at':[-1.5,1.25,0]}");
    assert_all_stand(&world);
    assert_int_equal(pawl_sim_outcome(world.sim), PAWL_PLAYING);
    world_close(&world);
}

TEST(with_no_floor_left_players_stand_on_each_other)
{
    World world = open_level(3, "{'at':[0,-0.5,0],'size':[0.5,1,0.5]}", "{'type':'player_spawn'}");
    for (int step = 0; step < 60; step++) {
        pawl_sim_step(world.sim, NULL);
    }
    assert_vec3_near(feet_of(&world, 2), pawl_vec3(0, 3.6f, 0), 0.01);
    world_close(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_players_stand_apart_on_any_bridge_or_in_any_corridor),
        cmocka_unit_test(eight_players_fit_on_a_ledge_two_metres_square),
        cmocka_unit_test(players_stand_on_the_ramp_under_a_spawn_in_the_air),
        cmocka_unit_test(players_take_the_spawns_in_turn),
        cmocka_unit_test(players_whose_spawns_coincide_start_apart),
        cmocka_unit_test(nobody_starts_in_a_crate_or_an_exit_beside_the_spawn),
        cmocka_unit_test(with_no_floor_left_players_stand_on_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
