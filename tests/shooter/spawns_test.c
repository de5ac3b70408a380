/* Several player spawns, and the shooter's kinds spawned from templates. */
#include "arena.h"

enum { PLAYERS = 4 };

static World open_four_corners(void)
{
    PawlKinds *kinds = shooter_kinds_create(NULL);
    pawl_kinds_add_template(
        kinds,
        &(PawlTemplate){.name = "tank", .kind = "monster", .properties = "{\"kind\": \"tank\"}"});
    pawl_kinds_add_template(
        kinds, &(PawlTemplate){.name = "vest",
                               .kind = "pickup",
                               .properties = "{\"gives\": \"armour\", \"amount\": 30}"});
    return world_open_with((PawlSimDesc){.kinds = kinds, .players = PLAYERS}, "",
                           "{'type':'player_spawn','at':[9,0,0]},"
                           "{'type':'player_spawn','at':[9,0,9]},"
                           "{'type':'player_spawn','at':[0,0,9]}");
}

TEST(each_player_starts_at_a_spawn_of_their_own)
{
    const PawlVec3 spawns[PLAYERS] = {{{9, 0, 0}}, {{9, 0, 9}}, {{0, 0, 9}}, {{0, 0, 0}}};
    World world = open_four_corners();
    for (uint32_t number = 0; number < PLAYERS; number++) {
        assert_vec3_near(pawl_entity_feet(world.sim, pawl_player(world.sim, number)),
                         spawns[number], 0.02);
    }
    world_close(&world);
}

TEST(a_spawned_pickup_gives_what_its_template_says)
{
    World world = open_four_corners();
    pawl_spawn(world.sim, "vest", pawl_vec3(0, 1, 9), 0);
    world_idle(&world, 1);
    assert_near(health_of(&world, pawl_player(world.sim, 2))->armour, 30, 0);
    world_close(&world);
}

TEST(a_spawned_monster_fights_alike_after_a_load_and_under_rollback)
{
    enum { STEPS = 200 };
    World world = open_four_corners();
    World loaded = open_four_corners();
    TestPath path = scratch_path("corners.json");
    pawl_spawn(world.sim, "tank", pawl_vec3(13, 0, 9), 0);
    assert_true(pawl_save_write(pawl_sim_state(world.sim), NULL, path.text, NULL));
    assert_true(pawl_save_load(pawl_sim_state(loaded.sim), path.text, NULL));
    world_idle(&world, STEPS);
    assert_true(damage_to(&world, pawl_player(world.sim, 1)) > 0);

    PawlStepper stepper = pawl_sim_stepper(loaded.sim);
    PawlRollback *rollback = pawl_rollback_create(&stepper, STEPS, NULL);
    for (int step = 0; step < STEPS; step++) {
        pawl_rollback_step(rollback, (PawlInput[PLAYERS]){[1].move.y = step == 10});
    }
    assert_true(pawl_rollback_correct(rollback, 10, 1, &(PawlInput){0}, NULL));
    assert_int_equal(pawl_state_hash(stepper.state), pawl_state_hash(pawl_sim_state(world.sim)));
    pawl_rollback_destroy(rollback);
    world_close(&world);
    world_close(&loaded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_player_starts_at_a_spawn_of_their_own),
        cmocka_unit_test(a_spawned_pickup_gives_what_its_template_says),
        cmocka_unit_test(a_spawned_monster_fights_alike_after_a_load_and_under_rollback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
