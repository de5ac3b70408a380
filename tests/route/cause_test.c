/* Which thing is blamed for a level that cannot be finished. */
#include "groups.h"
#include "trial.h"

#define KEY_NEAR "{'type':'key','color':'yellow','at':[0,1,5]}"

TEST(a_spawn_that_is_pushed_out_of_the_level_by_a_wall_is_all_that_is_reported)
{
    Trial trial = {.start = "3.7,0,0"};
    assert_int_equal(try_level(&trial, HALL, KEY_NEAR "," GATE "," EXIT), PAWL_IMPOSSIBLE);
    assert_issue(&trial.issues, PAWL_ERROR, "$.entities[0]", "is inside something solid");
    assert_int_equal(trial.issues.count, 1);
    finish(&trial);
}

TEST(a_spawn_that_is_pushed_into_the_level_is_not_blamed_for_another_fault)
{
    Trial trial = {.start = "3.1,0,0"};
    assert_int_equal(try_level(&trial, CLIFF, EXIT), PAWL_IMPOSSIBLE);
    assert_issue(&trial.issues, PAWL_ERROR, "$.entities[1]", "the ledge");
    finish(&trial);
}

TEST(a_spawn_over_nothing_on_the_roof_or_in_a_closet_is_blamed)
{
    const struct {
        const char *start, *fault;
    } cases[] = {
        {"20,0,0", "has no floor under it"}, {"0,13,0", "is outside"}, {"0,0,9", "is shut in"}};
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        Trial trial = {.start = cases[i].start};
        assert_int_equal(
            try_level(&trial, HALL ",{'at':[0,6,7.5],'size':[6,12,1]}", KEY_NEAR "," GATE "," EXIT),
            PAWL_IMPOSSIBLE);
        assert_issue(&trial.issues, PAWL_ERROR, "$.entities[0]", cases[i].fault);
        finish(&trial);
    }
}

TEST(a_lift_that_stops_short_is_blamed_even_if_a_timed_jump_might_do)
{
    Trial trial = {0};
    assert_int_equal(try_level(&trial, HALL ",{'at':[0,2,-20],'size':[6,4,20]}",
                               "{'type':'lift','name':'hoist','at':[0,0.1,-9],'size':[2,0.2,2],'"
                               "travel':[0,2,0]}," EXIT),
                     PAWL_UNDECIDED);
    assert_issue(&trial.issues, PAWL_WARNING, "$.entities[1]", "lift \"hoist\" stops 1.8 m short");
    finish(&trial);
}

TEST(a_lift_that_does_its_job_is_not_blamed_for_a_ledge_further_on)
{
    Trial trial = {0};
    assert_int_equal(
        try_level(&trial, HALL ",{'at':[0,2,-20],'size':[6,4,20]},{'at':[0,6,-27],'size':[6,4,6]}",
                  "{'type':'lift','at':[0,0.1,-9],'size':[2,0.2,2],'travel':[0,3.8,0]},"
                  "{'type':'exit','at':[0,9,-29]}"),
        PAWL_IMPOSSIBLE);
    assert_issue(&trial.issues, PAWL_ERROR, "$.entities[2]", "is too high: 4 m up");
    finish(&trial);
}

TEST(of_several_doors_the_one_that_opens_too_little_is_blamed)
{
    Trial trial = {0};
    assert_int_equal(
        try_level(
            &trial, HALL,
            "{'type':'door','at':[0,6,-5],'size':[6,12,1],'travel':[0,3,0]},"
            "{'type':'door','name':'stiff','at':[0,6,-10],'size':[6,12,1],'travel':[0.5,0,0]},"
            "{'type':'door','at':[0,6,-15],'size':[6,12,1],'travel':[0,3,0]}," EXIT),
        PAWL_IMPOSSIBLE);
    assert_issue(&trial.issues, PAWL_ERROR, "$.entities[2]", "door \"stiff\" opens too little");
    finish(&trial);
}

TEST(a_low_door_that_hardly_opens_is_blamed_and_not_the_height_of_its_top)
{
    Trial trial = {0};
    assert_int_equal(
        try_level(&trial, HALL,
                  "{'type':'door','at':[0,2,-10],'size':[6,4,1],'travel':[0,0.5,0]}," EXIT),
        PAWL_IMPOSSIBLE);
    assert_issue(&trial.issues, PAWL_ERROR, "$.entities[1]", "opens too little");
    finish(&trial);
}

TEST(a_door_that_slides_along_its_passage_is_blamed)
{
    Trial trial = {0};
    assert_int_equal(
        try_level(&trial, HALL,
                  "{'type':'door','at':[0,6,-10],'size':[6,12,1],'travel':[0,0,-3]}," EXIT),
        PAWL_UNDECIDED);
    assert_issue(&trial.issues, PAWL_WARNING, "$.entities[1]", "leaves no opening");
    finish(&trial);
}

TEST(a_trigger_that_can_be_seen_but_not_touched_sets_nothing_going)
{
    Trial trial = {0};
    assert_int_equal(try_level(&trial, HALL,
                               "{'type':'trigger','target':'out','at':[0,4.5,0],'size':[1,1,1]},"
                               "{'type':'exit','name':'out','at':[0,11,-20]}"),
                     PAWL_IMPOSSIBLE);
    finish(&trial);
}

static const char *yellow(const PawlEntityDef *def)
{
    (void)def;
    return "yellow";
}

TEST(a_key_that_an_actor_holds_rules_out_impossible)
{
    Trial trial = {plain_kinds()};
    pawl_kinds_add(trial.kinds, &(PawlKind){.name = "warder", .actor = true, .gives_key = yellow});
    assert_int_equal(try_level(&trial, HALL, "{'type':'warder','at':[0,0,-15]}," GATE "," EXIT),
                     PAWL_UNDECIDED);
    finish(&trial);
}

TEST(being_thrown_leaves_a_ledge_undecided_with_its_cause)
{
    Trial trial = {.desc.thrown_by = "a geyser"};
    assert_int_equal(try_level(&trial, CLIFF, EXIT), PAWL_UNDECIDED);
    assert_issue(&trial.issues, PAWL_WARNING, "$.entities[1]",
                 "2.2 m up, and a jump rises 1.4 m; only a geyser could get there");
    finish(&trial);
}

TEST(a_proof_of_only_the_run_finds_one_but_seeks_no_cause)
{
    Trial open = {.desc.only_run = true, .general = true};
    assert_int_equal(try_level(&open, HALL, EXIT), PAWL_COMPLETABLE);
    finish(&open);
    Trial barred = {.desc.only_run = true};
    assert_int_equal(try_level(&barred, CLIFF, EXIT), PAWL_UNDECIDED);
    assert_int_equal(barred.issues.count, 0);
    finish(&barred);
}

TEST(being_thrown_opens_no_lock)
{
    Trial trial = {.desc.thrown_by = "a geyser"};
    assert_int_equal(
        try_level(&trial, HALL, "{'type':'key','color':'yellow','at':[0,1,-15]}," GATE "," EXIT),
        PAWL_IMPOSSIBLE);
    assert_issue(&trial.issues, PAWL_ERROR, "$.entities[1]", "lies behind its own door");
    finish(&trial);
}

TEST(a_key_that_only_a_throw_reaches_is_reported_but_not_out_of_reach)
{
    Trial trial = {.desc.thrown_by = "a geyser"};
    assert_int_equal(try_level(&trial, HALL, "{'type':'key','color':'a','at':[0,8,5]}," EXIT),
                     PAWL_COMPLETABLE);
    assert_issue(&trial.issues, PAWL_WARNING, "$.entities[1]", "reached without a geyser");
    assert_false(trial.proof->out_of_reach[1]);
    finish(&trial);
}

int run_cause_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spawn_that_is_pushed_out_of_the_level_by_a_wall_is_all_that_is_reported),
        cmocka_unit_test(a_spawn_that_is_pushed_into_the_level_is_not_blamed_for_another_fault),
        cmocka_unit_test(a_spawn_over_nothing_on_the_roof_or_in_a_closet_is_blamed),
        cmocka_unit_test(a_lift_that_stops_short_is_blamed_even_if_a_timed_jump_might_do),
        cmocka_unit_test(a_lift_that_does_its_job_is_not_blamed_for_a_ledge_further_on),
        cmocka_unit_test(of_several_doors_the_one_that_opens_too_little_is_blamed),
        cmocka_unit_test(a_low_door_that_hardly_opens_is_blamed_and_not_the_height_of_its_top),
        cmocka_unit_test(a_door_that_slides_along_its_passage_is_blamed),
        cmocka_unit_test(a_trigger_that_can_be_seen_but_not_touched_sets_nothing_going),
        cmocka_unit_test(a_key_that_an_actor_holds_rules_out_impossible),
        cmocka_unit_test(being_thrown_leaves_a_ledge_undecided_with_its_cause),
        cmocka_unit_test(a_proof_of_only_the_run_finds_one_but_seeks_no_cause),
        cmocka_unit_test(being_thrown_opens_no_lock),
        cmocka_unit_test(a_key_that_only_a_throw_reaches_is_reported_but_not_out_of_reach),
    };
    return cmocka_run_group_tests_name("cause", tests, NULL, NULL);
}
