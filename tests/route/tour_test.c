/* Moves that only the tour has, each in a level that needs it. */
#include "groups.h"
#include "trial.h"

#include <string.h>

#define SHUT_GATE                                                                                  \
    "{'type':'door','name':'gate','at':[0,6,-10],'size':[6,12,1],'travel':[0,3,0],'use':false,"    \
    "'wait':0}"

static bool route_has(const PawlProof *proof, const char *step)
{
    for (size_t i = 0; i < proof->route_count; i++) {
        if (strstr(proof->route[i].text, step)) {
            return true;
        }
    }
    return false;
}

static void assert_is_toured(Trial trial, const char *brushes, const char *entities,
                             const char *step)
{
    trial.general = true;
    assert_int_equal(try_level(&trial, brushes, entities), PAWL_COMPLETABLE);
    assert_true(route_has(trial.proof, step));
    finish(&trial);
}

TEST(a_turning_platform_is_ridden_round)
{
    assert_is_toured((Trial){.start = "0,0,13"},
                     "{'at':[0,-0.5,13.2],'size':[4,1,4]},{'at':[0,-0.5,-13.2],'size':[4,1,4]}",
                     "{'type':'turntable','brushes':[{'at':[10,-0.25,0],'size':[2,0.5,2]}],"
                     "'pivot':[0,0,0],'turnSpeed':0.3},{'type':'exit','at':[0,1,-14]}",
                     "ride turntable");
}

TEST(a_ferry_is_boarded_and_left_as_it_passes)
{
    assert_is_toured((Trial){.start = "3.5,0,0"},
                     "{'at':[3.2,-0.5,0],'size':[4,1,2]},{'at':[-3.2,-0.5,-20],'size':[4,1,2]}",
                     "{'type':'platform','at':[0,-0.25,20],'size':[2,0.5,2],'travel':[0,0,-60],"
                     "'speed':3},{'type':'exit','at':[-4,1,-20]}",
                     "ride platform");
}

TEST(a_button_is_touched_at_the_top_of_a_column_of_air)
{
    assert_is_toured((Trial){0}, HALL,
                     SHUT_GATE ",{'type':'push','at':[0,5.5,5],'size':[1,11,1],'velocity':[0,4,0],"
                               "'name':'air'},{'type':'button','at':[0,11.9,5],'size':[1,0.2,1],"
                               "'travel':[0,0.1,0],'touch':true,'use':false,'target':'gate',"
                               "'remove':'air'}," EXIT,
                     "press button");
}

TEST(a_trigger_out_over_a_drop_is_touched_in_a_jump)
{
    assert_is_toured((Trial){.start = "0,5,9"}, HALL ",{'at':[0,2.5,8],'size':[6,5,4]}",
                     SHUT_GATE ",{'type':'trigger','at':[1,6,1],'size':[0.4,0.4,0.4],"
                               "'target':'gate'}," EXIT,
                     "trip trigger");
}

TEST(a_push_that_has_been_removed_is_walked_through)
{
    assert_is_toured(
        (Trial){0}, HALL,
        "{'type':'push','name':'wind','at':[0,6,-10],'size':[6,12,4],'velocity':"
        "[0,0,15]},{'type':'trigger','at':[0,1,8],'size':[1,2,1],'remove':'wind'}," EXIT,
        "reach exit");
}

TEST(low_gravity_lengthens_the_jump_that_a_game_declares)
{
    Trial trial = {.general = true, .gravity = 3};
    assert_int_equal(try_level(&trial,
                               "{'at':[0,-0.5,0],'size':[6,1,6]},{'at':[0,-0.5,-36],"
                               "'size':[6,1,6]}",
                               "{'type':'exit','at':[0,1,-37]}"),
                     PAWL_COMPLETABLE);
    finish(&trial);
}

TEST(a_pilot_crouches_where_the_tour_did)
{
    Trial trial = {.general = true};
    assert_int_equal(try_level(&trial, HALL ",{'at':[0,6.65,-10],'size':[6,10.7,2]}", EXIT),
                     PAWL_COMPLETABLE);
    PawlSim *sim =
        pawl_sim_create(&(PawlSimDesc){.level = trial.level, .kinds = trial.kinds}, NULL);
    PawlPilot *pilot = pawl_pilot_create(sim, NULL, NULL);
    PawlInput input;
    pawl_pilot_follow(pilot, trial.proof->errands, trial.proof->errand_count);
    while (pawl_pilot_step(pilot, &input) == PAWL_PILOT_UNDER_WAY) {
        pawl_sim_step(sim, &input);
    }
    assert_int_equal(pawl_sim_outcome(sim), PAWL_COMPLETE);
    pawl_pilot_destroy(pilot);
    pawl_sim_destroy(sim);
    finish(&trial);
}

int run_tour_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turning_platform_is_ridden_round),
        cmocka_unit_test(a_ferry_is_boarded_and_left_as_it_passes),
        cmocka_unit_test(a_button_is_touched_at_the_top_of_a_column_of_air),
        cmocka_unit_test(a_trigger_out_over_a_drop_is_touched_in_a_jump),
        cmocka_unit_test(a_push_that_has_been_removed_is_walked_through),
        cmocka_unit_test(low_gravity_lengthens_the_jump_that_a_game_declares),
        cmocka_unit_test(a_pilot_crouches_where_the_tour_did),
    };
    return cmocka_run_group_tests_name("tour", tests, NULL, NULL);
}
