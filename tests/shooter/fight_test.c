/* A long, crowded fight, as a test of state. */
#include "arena.h"

static World open_brawl(const PawlAllocator *allocator)
{
    return world_open_with(
        (PawlSimDesc){.kinds = shooter_kinds_create(NULL), .seed = 8, .allocator = allocator},
        "{'at':[0,2,-12],'size':[25,4,1]},{'at':[0,2,12],'size':[25,4,1]},{'at':[12,2,0],'size':[1,"
        "4,23]},{'at':[-12,2,0],'size':[1,4,23]},{'at':[4,2,-4],'size':[2,4,2]}",
        "{'type':'spawner','name':'s','at':[-6,0,-6],'waves':[{'kind':'runner','count':6},{'kind':'"
        "shooter','count':4,'delay':3},{'kind':'tank','count':3,'delay':3}]},"
        "{'type':'trigger','at':[0,1,0],'size':[2,2,2],'target':'s'},{'type':'pickup','at':[0,1,0],"
        "'gives':'invulnerability','amount':25},"
        "{'type':'crate','at':[3,0,3]},{'type':'crate','at':[3,1.2,3]},{'type':'monster','kind':'"
        "tank','at':[9,0,-9],'route':[[9,0,9]]},"
        "{'type':'platform','at':[-6,0.1,6],'size':[3,0.2,3],'travel':[6,0,0]}");
}

static PawlInput wild_input(uint32_t step)
{
    PawlRandom random = pawl_random_seed(step / 20, 0);
    PawlInput input = {.look.x = pawl_random_between(&random, -0.05f, 0.08f),
                       .slot = 1 + step / 200 % 4};
    input.move.x = pawl_random_between(&random, -1, 1);
    input.move.y = pawl_random_between(&random, -1, 1);
    input.pressed = input.held = step % 10 == 0 ? FIRE : 0;
    return input;
}

TEST(a_save_taken_mid_fight_continues_with_the_same_hashes_and_no_step_allocates)
{
    CountingAllocator counter;
    counting_allocator_init(&counter);
    World world = open_brawl(&counter.allocator);
    World loaded = open_brawl(NULL);
    size_t blasts = 0;
    for (uint32_t step = 0; step < 1800; step++) {
        if (step % 173 == 100) {
            world_close(&loaded);
            loaded = open_brawl(NULL);
            assert_true(
                pawl_save_write(pawl_sim_state(world.sim), NULL, scratch_path("save").text, NULL));
            assert_true(
                pawl_save_load(pawl_sim_state(loaded.sim), scratch_path("save").text, NULL));
        }
        PawlInput input = wild_input(step);
        size_t requests = counter.requests;
        pawl_sim_step(world.sim, &input);
        assert_int_equal(counter.requests, requests);
        pawl_sim_step(loaded.sim, &input);
        blasts += event_count(&world, &shooter_blast_event);
        PawlDifference difference;
        if (pawl_state_diff(pawl_sim_state(world.sim), pawl_sim_state(loaded.sim), &difference)) {
            fail_msg("step %u: %s is %s and %s", step, difference.field, difference.a,
                     difference.b);
        }
    }
    assert_true(blasts > 5 && shooter_tally(world.sim).kills > 3);
    world_close(&world);
    world_close(&loaded);
}

TEST(the_rules_keep_nothing_outside_the_state_block)
{
    World world = open_brawl(NULL);
    PawlStepper stepper = pawl_sim_stepper(world.sim);
    PawlSyncCheck *check = pawl_sync_check_create(&stepper, NULL);
    stepper = pawl_sync_check_stepper(check);
    size_t deaths = 0;
    for (uint32_t step = 0; step < 1200; step++) {
        PawlInput input = wild_input(step);
        pawl_stepper_step(&stepper, &input);
        deaths += event_count(&world, &pawl_died_event);
    }
    assert_null(pawl_sync_check_fault(check));
    assert_true(deaths > 0 && deaths == shooter_tally(world.sim).kills);
    pawl_sync_check_destroy(check);
    world_close(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_save_taken_mid_fight_continues_with_the_same_hashes_and_no_step_allocates),
        cmocka_unit_test(the_rules_keep_nothing_outside_the_state_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
