/* The typed event macros. tests/linking shows that a wrong struct does not compile. */
#include "world.h"

enum { PLAYERS = 3 };

typedef struct Score {
    PawlEntity player;
    uint32_t points;
} Score;

static PAWL_DEFINE_EVENT(scored_event, Score, "scored");

static void score_on_use(PawlSim *sim)
{
    for (uint32_t number = 0; number < PLAYERS; number++) {
        if (pawl_input_pressed(pawl_player_input(sim, number), PAWL_ACTION_USE)) {
            PAWL_EMIT(sim, scored_event,
                      {.player = pawl_player(sim, number), .points = 1U << number});
        }
    }
}

static World open_court(void)
{
    PawlKinds *kinds = plain_kinds();
    pawl_kinds_add_event(kinds, &scored_event);
    pawl_kinds_add_hook(kinds, &(PawlHook){.phase = PAWL_PHASE_RULES, .run = score_on_use});
    return world_open_with((PawlSimDesc){.kinds = kinds, .players = PLAYERS}, "", "");
}

static uint32_t points_scored(const PawlSim *sim)
{
    uint32_t points = 0;
    PAWL_EACH_EVENT (score, sim, scored_event) {
        points += score->points;
    }
    return points;
}

TEST(the_loop_visits_each_event_of_the_last_step)
{
    World world = open_court();
    pawl_sim_step(world.sim,
                  (PawlInput[PLAYERS]){[0].pressed = HOLD(USE), [2].pressed = HOLD(USE)});
    assert_int_equal(points_scored(world.sim), 5);
    pawl_sim_step(world.sim, NULL);
    assert_int_equal(points_scored(world.sim), 0);
    world_close(&world);
}

TEST(loading_a_save_drops_the_events)
{
    World world = open_court();
    TestPath path = scratch_path("court.json");
    pawl_sim_step(world.sim, (PawlInput[PLAYERS]){[1].pressed = HOLD(USE)});
    assert_true(pawl_save_write(pawl_sim_state(world.sim), NULL, path.text, NULL));
    assert_true(pawl_save_load(pawl_sim_state(world.sim), path.text, NULL));
    assert_int_equal(points_scored(world.sim), 0);
    world_close(&world);
}

TEST(an_event_that_a_correction_undoes_comes_round_once_as_cancelled)
{
    World world = open_court();
    PawlStepper stepper = pawl_sim_stepper(world.sim);
    PawlRollback *rollback = pawl_rollback_create(&stepper, 8, NULL);
    pawl_rollback_step(rollback,
                       (PawlInput[PLAYERS]){[1].pressed = HOLD(USE), [2].pressed = HOLD(USE)});
    assert_int_equal(points_scored(world.sim), 6);
    assert_true(pawl_rollback_correct(rollback, 0, 2, &(PawlInput){0}, NULL));
    uint32_t taken_back = 0;
    for (int step = 0; step < 2 * PAWL_EVENT_MAX_SHIFT; step++) {
        PAWL_EACH_CANCELLED_EVENT (score, world.sim, scored_event) {
            taken_back += score->points;
        }
        pawl_rollback_step(rollback, (PawlInput[PLAYERS]){0});
    }
    assert_int_equal(taken_back, 4);
    pawl_rollback_destroy(rollback);
    world_close(&world);
}

TEST(a_plain_event_is_refused_for_a_type_with_a_larger_struct)
{
    typedef struct Report {
        PawlEvent about;
        float figures[8];
    } Report;
    static const PawlEventType report_event = {.name = "report", .size = sizeof(Report)};
    PawlKinds *kinds = plain_kinds();
    pawl_kinds_add_event(kinds, &report_event);
    World world = world_open_with((PawlSimDesc){.kinds = kinds}, "", "");
    pawl_emit_about(world.sim, &report_event, world.player, world.player, NULL);
    PawlError error;
    assert_false(pawl_sim_check_refusals(world.sim, &error));
    assert_contains(error.message, "the event report is not a PawlEvent");
    world_close(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_loop_visits_each_event_of_the_last_step),
        cmocka_unit_test(loading_a_save_drops_the_events),
        cmocka_unit_test(an_event_that_a_correction_undoes_comes_round_once_as_cancelled),
        cmocka_unit_test(a_plain_event_is_refused_for_a_type_with_a_larger_struct),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
