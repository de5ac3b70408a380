/* Warnings of what is amiss in a level that can be finished. */
#include "groups.h"
#include "trial.h"

/* A hall like HALL, whose floor has a pit 4 m square and 4 m deep at z = -6. */
#define PITTED                                                                                     \
    "{'at':[0,-2.5,3],'size':[6,5,14]},{'at':[0,-2.5,-19],'size':[6,5,22]},"                       \
    "{'at':[2,-2.5,-6],'size':[2,5,4]},{'at':[0,12.5,-10],'size':[6,1,40]},"                       \
    "{'at':[-3.5,4,-10],'size':[1,18,40]},{'at':[3.5,4,-10],'size':[1,18,40]},"                    \
    "{'at':[0,6,10.5],'size':[6,12,1]},{'at':[0,6,-30.5],'size':[6,12,1]}"
#define PIT_FLOOR ",{'at':[-1,-4.5,-6],'size':[4,1,4]}"
#define KEY "{'type':'key','color':'yellow','at':[0,1,5]}"
#define NARROW_GATE                                                                                \
    "{'type':'door','name':'gate','key':'yellow','at':[-1,1.5,-10],'size':[4,3,0.5],"              \
    "'travel':[0,3,0]}"

/* The level must be completable. */
static size_t count_warnings(const char *brushes, const char *entities)
{
    Trial trial = {.general = true};
    assert_int_equal(try_level(&trial, brushes, entities), PAWL_COMPLETABLE);
    size_t count = trial.issues.count;
    finish(&trial);
    return count;
}

static void assert_only_warning(const char *brushes, const char *entities, const char *path,
                                const char *text)
{
    Trial trial = {.general = true};
    assert_int_equal(try_level(&trial, brushes, entities), PAWL_COMPLETABLE);
    assert_issue(&trial.issues, PAWL_WARNING, path, text);
    assert_int_equal(trial.issues.count, 1);
    finish(&trial);
}

TEST(a_pit_with_no_way_out_is_reported_once_however_many_keys_there_are)
{
    assert_only_warning(PITTED PIT_FLOOR, KEY "," GATE "," EXIT, "$.brushes",
                        "stuck near (-1, -4, -6), with no way out");
}

TEST(a_pit_under_a_ferry_is_reported)
{
    assert_only_warning(
        PITTED PIT_FLOOR,
        "{'type':'platform','at':[-1,-0.2,-5],'size':[2,0.4,2],'travel':[0,0,-2]}," EXIT,
        "$.brushes", "stuck near");
}

TEST(a_pit_with_steps_a_lift_or_a_crate_is_not_reported)
{
    assert_int_equal(count_warnings(PITTED PIT_FLOOR ",{'at':[-2.5,-3.35,-5],'size':[1,1.3,2]},"
                                                     "{'at':[-2.5,-2.7,-7],'size':[1,2.6,2]},"
                                                     "{'at':[-1,-0.8,-7.7],'size':[1,0.2,0.6]}",
                                    EXIT),
                     0);
    assert_int_equal(
        count_warnings(
            PITTED PIT_FLOOR,
            "{'type':'lift','at':[-2,-3.9,-7],'size':[2,0.2,2],'travel':[0,3.8,0]}," EXIT),
        0);
    assert_int_equal(count_warnings(PITTED PIT_FLOOR, "{'type':'crate','at':[-1,-4,-6]}," EXIT), 0);
}

TEST(a_pit_with_water_a_push_a_teleporter_or_lava_is_not_reported)
{
    const char *contents[] = {
        "{'type':'liquid','at':[-1,-2.2,-6],'size':[4,3.6,4]}," EXIT,
        "{'type':'push','at':[-1,-3.5,-6],'size':[1,1,1],'velocity':[0,16,0]}," EXIT,
        "{'type':'teleporter','at':[-1,-3.5,-6],'size':[1,1,1],'destination':'up'},"
        "{'type':'marker','name':'up','at':[0,0,5]}," EXIT,
        "{'type':'liquid','at':[-1,-3.8,-6],'size':[4,0.4,4],'damage':50}," EXIT};
    for (size_t i = 0; i < PAWL_COUNT(contents); i++) {
        assert_int_equal(count_warnings(PITTED PIT_FLOOR, contents[i]), 0);
    }
}

TEST(a_pit_with_too_little_water_to_climb_out_of_is_reported)
{
    assert_only_warning(PITTED PIT_FLOOR,
                        "{'type':'liquid','at':[-1,-3.4,-6],'size':[4,1.2,4]}," EXIT, "$.brushes",
                        "stuck near");
}

TEST(a_hole_is_a_place_to_fall_out_unless_a_teleporter_fills_it)
{
    assert_only_warning(PITTED, EXIT, "$.brushes", "can fall out of the level");
    assert_int_equal(
        count_warnings(PITTED, "{'type':'teleporter','at':[-1,-3,-6],'size':[4,1,4],'destination':"
                               "'up'},{'type':'marker','name':'up','at':[0,0,5]}," EXIT),
        0);
}

TEST(a_hole_with_the_exit_in_it_is_neither_a_pit_nor_a_place_to_fall_out)
{
    const char *exit = "{'type':'exit','at':[-1,-1.5,-6],'size':[4,0.5,4]}";
    assert_int_equal(count_warnings(PITTED PIT_FLOOR, exit), 0);
    assert_int_equal(count_warnings(PITTED, exit), 0);
}

TEST(a_drop_that_can_be_taken_without_the_key_above_it_is_reported)
{
    const char *terrace = HALL ",{'at':[0,1.5,5],'size':[6,3,10]}";
    const char *locks[] = {"{'type':'key','color':'yellow','at':[0,4,9]}," GATE "," EXIT,
                           "{'type':'key','color':'yellow','at':[0,4,9]},{'type':'exit','key':'"
                           "yellow','at':[0,1,-27]}"};
    for (size_t i = 0; i < PAWL_COUNT(locks); i++) {
        Trial trial = {.start = "0,3,2"};
        assert_int_equal(try_level(&trial, terrace, locks[i]), PAWL_COMPLETABLE);
        assert_issue(&trial.issues, PAWL_WARNING, "$.brushes", "no way back to a key");
        finish(&trial);
    }
}

TEST(a_drop_that_leads_on_is_not_reported)
{
    Trial trial = {.start = "0,3,2"};
    assert_int_equal(try_level(&trial, HALL ",{'at':[0,1.5,5],'size':[6,3,10]}",
                               "{'type':'key','color':'yellow','at':[0,1,-5]}," GATE "," EXIT),
                     PAWL_COMPLETABLE);
    assert_int_equal(trial.issues.count, 0);
    finish(&trial);
}

TEST(a_locked_door_that_can_be_walked_round_or_jumped_over_is_reported)
{
    const char *said = "door \"gate\" can be bypassed";
    assert_only_warning(HALL, KEY "," NARROW_GATE "," EXIT, "$.entities[2]", said);
    assert_only_warning(HALL,
                        KEY ",{'type':'door','name':'gate','key':'yellow','at':[0,0.6,-10],"
                            "'size':[6,1.2,0.5],'travel':[0,3,0]}," EXIT,
                        "$.entities[2]", said);
}

#define FAR_GATE "{'type':'door','key':'yellow','at':[0,6,-22],'size':[6,12,1],'travel':[0,3,0]}"

TEST(a_bypassed_door_is_reported_though_its_key_is_needed_further_on)
{
    assert_only_warning(HALL, KEY "," NARROW_GATE "," FAR_GATE "," EXIT, "$.entities[2]",
                        "can be bypassed");
}

TEST(a_locked_short_cut_is_not_reported)
{
    assert_int_equal(
        count_warnings(
            HALL ",{'at':[-1,7.5,-10],'size':[4,9,0.5]},{'at':[1.1,6,-10],'size':[0.2,12,18]}",
            KEY "," NARROW_GATE "," FAR_GATE "," EXIT),
        0);
}

TEST(a_locked_door_that_guards_only_a_side_room_is_not_reported)
{
    assert_int_equal(count_warnings(HALL, KEY "," GATE ",{'type':'exit','at':[2,1,8]}"), 0);
}

int run_flaw_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pit_with_no_way_out_is_reported_once_however_many_keys_there_are),
        cmocka_unit_test(a_pit_under_a_ferry_is_reported),
        cmocka_unit_test(a_pit_with_steps_a_lift_or_a_crate_is_not_reported),
        cmocka_unit_test(a_pit_with_water_a_push_a_teleporter_or_lava_is_not_reported),
        cmocka_unit_test(a_pit_with_too_little_water_to_climb_out_of_is_reported),
        cmocka_unit_test(a_hole_is_a_place_to_fall_out_unless_a_teleporter_fills_it),
        cmocka_unit_test(a_hole_with_the_exit_in_it_is_neither_a_pit_nor_a_place_to_fall_out),
        cmocka_unit_test(a_drop_that_can_be_taken_without_the_key_above_it_is_reported),
        cmocka_unit_test(a_drop_that_leads_on_is_not_reported),
        cmocka_unit_test(a_locked_door_that_can_be_walked_round_or_jumped_over_is_reported),
        cmocka_unit_test(a_bypassed_door_is_reported_though_its_key_is_needed_further_on),
        cmocka_unit_test(a_locked_short_cut_is_not_reported),
        cmocka_unit_test(a_locked_door_that_guards_only_a_side_room_is_not_reported),
    };
    return cmocka_run_group_tests_name("flaws", tests, NULL, NULL);
}
