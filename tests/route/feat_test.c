/* Levels that only a feat finishes. Each is won by a script, so must not be called impossible; the
 * same level without the means of the feat is. */
#include "groups.h"
#include "trial.h"

enum { LATEST_JUMP = 120 };

/* Sprints ahead after `wait` steps, and jumps at step `jump` and, if `again`, from then on. */
static bool wins(PawlSim *sim, int wait, int jump, bool again)
{
    PawlInput input = {0};
    pawl_sim_restart(sim);
    for (int i = 0; i < jump + 270 && pawl_sim_outcome(sim) == PAWL_PLAYING; i++) {
        bool jumps = i == jump || (again && i > jump && i % 2);
        input.move = pawl_vec2(0, i >= wait);
        pawl_input_hold(&input, HOLD(SPRINT) | (jumps ? HOLD(JUMP) : 0));
        pawl_sim_step(sim, &input);
    }
    return pawl_sim_outcome(sim) == PAWL_COMPLETE;
}

static bool some_script_wins(const Trial *trial, int wait, bool again)
{
    PawlSim *sim = pawl_sim_create(
        &(PawlSimDesc){.level = trial->level, .kinds = trial->kinds, .tuning = trial->desc.tuning},
        NULL);
    bool won = false;
    for (int jump = 0; jump < LATEST_JUMP && !won; jump++) {
        won = wins(sim, wait, jump, again);
    }
    pawl_sim_destroy(sim);
    return won;
}

static void assert_is_feat(Trial trial, const char *brushes, const char *entities, int wait,
                           bool again)
{
    trial.desc.max_steps = 1; /* or the search might cover for the over-estimate */
    assert_int_not_equal(try_level(&trial, brushes, entities), PAWL_IMPOSSIBLE);
    assert_true(some_script_wins(&trial, wait, again));
    finish(&trial);
}

static void assert_is_impossible(Trial trial, const char *brushes, const char *entities)
{
    assert_int_equal(try_level(&trial, brushes, entities), PAWL_IMPOSSIBLE);
    finish(&trial);
}

#define HIGH_CLIFF HALL ",{'at':[0,2,-20],'size':[6,4,20]}"
#define BANKS(far) "{'at':[0,-0.5,0],'size':[4,1,20]},{'at':[0,-0.5," far "],'size':[4,1,20]}"
#define FAR_EXIT "{'type':'exit','at':[0,1,-39],'size':[4,2,2]}"

TEST(a_jump_off_a_ramp_goes_higher)
{
    assert_is_feat((Trial){0}, HIGH_CLIFF ",{'at':[0,1,-5],'size':[6,2,3],'ramp':'-z'}", EXIT, 0,
                   false);
    assert_is_impossible((Trial){0}, HIGH_CLIFF ",{'at':[0,0.5,-5],'size':[6,1,3]}", EXIT);
}

TEST(a_jump_off_a_rising_platform_goes_higher)
{
    Trial trial = {.start = "0,0.2,-9.5"};
    assert_is_feat(
        trial, HIGH_CLIFF,
        "{'type':'platform','at':[0,0.1,-9],'size':[2,0.2,2],'travel':[0,1,0],'speed':6}," EXIT, 0,
        false);
    assert_is_impossible(
        trial, HIGH_CLIFF,
        "{'type':'platform','at':[0,0.1,-9],'size':[2,0.2,2],'travel':[0,1,0],'speed':1}," EXIT);
}

TEST(a_jump_off_a_ferry_goes_further)
{
    Trial trial = {.start = "0,0.2,-4"};
    assert_is_feat(trial, BANKS("-32"),
                   "{'type':'platform','at':[0,0.1,-4],'size':[2,0.2,2],'travel':[0,0,-5],'speed':"
                   "12}," FAR_EXIT,
                   10, false);
    assert_is_impossible(trial, BANKS("-32"), FAR_EXIT);
}

TEST(a_gap_is_decided_either_side_of_the_longest_jump)
{
    Trial trial = {0};
    assert_int_equal(try_level(&trial, BANKS("-27.9"), "{'type':'exit','at':[0,1,-36]}"),
                     PAWL_COMPLETABLE);
    finish(&trial);
    assert_is_impossible(trial, BANKS("-29"), FAR_EXIT);
}

TEST(a_ledge_is_decided_either_side_of_the_highest_jump)
{
    Trial trial = {0};
    assert_int_equal(try_level(&trial, HALL ",{'at':[0,0.695,-20],'size':[6,1.39,20]}", EXIT),
                     PAWL_COMPLETABLE);
    finish(&trial);
    assert_is_impossible(trial, HALL ",{'at':[0,0.715,-20],'size':[6,1.43,20]}", EXIT);
}

TEST(no_gap_is_too_wide_if_the_tuning_lets_speed_build_in_the_air)
{
    PawlSimTuning tuning = pawl_sim_tuning();
    tuning.movement.air_strafe_gain = 1;
    Trial trial = {.desc.tuning = &tuning};
    assert_int_equal(try_level(&trial, BANKS("-45"), FAR_EXIT), PAWL_UNDECIDED);
    assert_issue(&trial.issues, PAWL_WARNING, "$.entities[1]", "too wide");
    finish(&trial);
}

TEST(a_body_wedged_against_a_steep_slope_can_jump)
{
    /* The player starts in the crevice, which has no floor. */
    const char *crevice =
        "{'at':[0,3,1],'size':[6,12,2],'ramp':'+z'},{'at':[0,-0.3,-20],'size':[12,5.4,40]}";
    assert_is_feat((Trial){.start = "0,1.3,0.36"}, crevice, EXIT, 0, true);
}

static void spawn_statue(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    pawl_actor_add(
        sim, entity,
        &(PawlActorDesc){.body = pawl_shape_box(pawl_vec3(2, 1.2f, 2)), .feet = def->at});
}

TEST(an_actor_can_be_stood_on)
{
    Trial trial = {plain_kinds()};
    pawl_kinds_add(trial.kinds, &(PawlKind){"statue", .spawn = spawn_statue, .actor = true});
    assert_int_equal(try_level(&trial, CLIFF, "{'type':'statue','at':[0,0,-8.9]}," EXIT),
                     PAWL_UNDECIDED);
    assert_issue(&trial.issues, PAWL_WARNING, "$.entities[2]", "only help from a \"statue\"");
    assert_true(some_script_wins(&trial, 0, true));
    finish(&trial);
}

int run_feat_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_off_a_ramp_goes_higher),
        cmocka_unit_test(a_jump_off_a_rising_platform_goes_higher),
        cmocka_unit_test(a_jump_off_a_ferry_goes_further),
        cmocka_unit_test(a_gap_is_decided_either_side_of_the_longest_jump),
        cmocka_unit_test(a_ledge_is_decided_either_side_of_the_highest_jump),
        cmocka_unit_test(no_gap_is_too_wide_if_the_tuning_lets_speed_build_in_the_air),
        cmocka_unit_test(a_body_wedged_against_a_steep_slope_can_jump),
        cmocka_unit_test(an_actor_can_be_stood_on),
    };
    return cmocka_run_group_tests_name("feat", tests, NULL, NULL);
}
