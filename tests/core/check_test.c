#include "sample.h"

#include <math.h>
#include <string.h>

typedef struct Trial {
    PawlState *live, *candidate;
    Sample *sample;
    PawlTable *balls;
} Trial;

/* The candidate has one sample with its defaults, a live ball 0, a free ball 1 and two notes. */
static Trial start_trial(void)
{
    Trial trial = {sample_state(1), sample_state(2)};
    for (uint32_t i = 0; i < pawl_state_table_count(trial.candidate); i++) {
        pawl_state_table(trial.candidate, i)->count = 0;
    }
    trial.sample = pawl_table_push(pawl_state_table(trial.candidate, 0));
    trial.balls = pawl_state_find_table(trial.candidate, "ball");
    pawl_table_acquire(trial.balls);
    pawl_table_release(trial.balls, pawl_table_acquire(trial.balls));
    pawl_state_find_table(trial.candidate, "note")->count = 2;
    return trial;
}

static void end_trial(Trial *trial)
{
    pawl_state_destroy(trial->live);
    pawl_state_destroy(trial->candidate);
}

static void assert_refused(Trial *trial, const char *path, const char *cause)
{
    uint64_t hash = pawl_state_hash(trial->live);
    PawlError error;
    assert_false(pawl_state_load(trial->live, trial->candidate, &error));
    assert_error(error, path, cause);
    assert_int_equal(pawl_state_hash(trial->live), hash);
    end_trial(trial);
}

TEST(a_sound_candidate_is_loaded_with_values_at_the_edges_of_what_is_allowed)
{
    Trial trial = start_trial();
    trial.sample->share = 0.1f;
    trial.sample->note = 1;
    trial.sample->owner = (PawlHandle){0, 1};
    trial.sample->rival = (PawlHandle){1, 1};
    assert_true(pawl_state_load(trial.live, trial.candidate, NULL));
    assert_same_state(trial.live, trial.candidate);
    end_trial(&trial);
}

TEST(each_kind_of_bad_field_is_refused_by_name)
{
    static const struct {
        Sample sample;
        const char *path, *cause;
    } cases[] = {
        {{.share = 0.11f}, "sample[0].share", "must be from 0 to 0.1"},
        {{.share = -1e-30f}, "sample[0].share", "out of range"},
        {{.f64 = INFINITY}, "sample[0].f64", "inf is not a finite number"},
        {{.knots[1].place.y = NAN}, "sample[0].knots[1].place.y", "not a finite number"},
        {{.padding = {9}}, "sample[0].padding", "9 is in padding"},
        {{.note = 2}, "sample[0].note", "2 is out of range: note has 2 rows"},
        {{.note = -2}, "sample[0].note", "-2 is out of range"},
        {{.owner = {1, 1}}, "sample[0].owner.generation", "stale handle: ball[1] is free"},
        {{.owner = {0, 3}}, "sample[0].owner.generation", "stale handle"},
        {{.owner = {2, 1}}, "sample[0].owner.index", "ball has 2 rows"},
        {{.rival = {2, 1}}, "sample[0].rival.index", "ball has 2 rows"},
        {{.rival = {1, 0}}, "sample[0].rival.generation", "even"},
    };
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        Trial trial = start_trial();
        *trial.sample = cases[i].sample;
        assert_refused(&trial, cases[i].path, cases[i].cause);
    }
    Trial trial = start_trial();
    memset(&trial.sample->flags[2], 2, 1);
    assert_refused(&trial, "sample[0].flags[2]", "2 is neither true nor false");
}

TEST(a_free_row_must_be_zero)
{
    Trial trial = start_trial();
    ((Ball *)pawl_table_row(trial.balls, 1))->velocity.z = 2;
    assert_refused(&trial, "ball[1].velocity.z", "2 is in a free row");
}

TEST(counts_must_fit_and_fixed_ones_must_hold)
{
    Trial trial = start_trial();
    trial.balls->count = 9;
    assert_refused(&trial, "ball", "capacity of 8");

    trial = start_trial();
    const PawlTableDesc fixed = {"fixed", &note_type, 3, .count = 2, .fixed = true};
    pawl_state_add_table(trial.live, &fixed, NULL);
    pawl_table_push(pawl_state_add_table(trial.candidate, &fixed, NULL));
    assert_refused(&trial, "fixed", "expected 2 rows, found 3");
}

TEST(a_candidate_of_other_content_is_refused)
{
    Trial trial = start_trial();
    pawl_state_bind_content(trial.candidate, 1);
    assert_refused(&trial, "", "other content");
}

TEST(a_reference_to_a_table_that_does_not_exist_is_a_fault_of_the_game)
{
    PawlState *state = pawl_state_create(NULL, NULL);
    pawl_state_add_table(state, &(PawlTableDesc){"court", &court_type, 1, .count = 1}, NULL);
    PawlError error;
    assert_false(pawl_state_check(state, state, &error));
    assert_int_equal(error.cause, PAWL_CAUSE_USAGE);
    assert_contains(error.message, "Court.newest points into ball");
    pawl_state_destroy(state);
}

static bool refuse_sevens(void *calls, const PawlState *candidate, PawlError *error)
{
    ++*(int *)calls;
    return sample_row(candidate, 0)->u8 != 7 ||
           pawl_fail(error, PAWL_CAUSE_CONTENT, "sample[0].u8", "no sevens");
}

TEST(hooks_judge_only_a_candidate_whose_fields_have_passed)
{
    int calls = 0;
    const PawlStateHooks hooks = {.check = refuse_sevens, .user = &calls};
    Trial trial = start_trial();
    pawl_state_add_hooks(trial.live, &hooks, NULL);
    *trial.sample = (Sample){.u8 = 7, .share = 1};
    assert_false(pawl_state_check(trial.live, trial.candidate, NULL));
    assert_int_equal(calls, 0);
    trial.sample->share = 0;
    assert_refused(&trial, "sample[0].u8", "no sevens");
}

TEST(a_row_can_be_checked_on_its_own)
{
    PawlError error;
    assert_true(pawl_row_check(&kick_type, &(Kick){.turn = -1}, &error));
    assert_false(pawl_row_check(&kick_type, &(Kick){.turn = 2}, &error));
    assert_error(error, "turn", "2 is out of range");
}

int check_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_candidate_is_loaded_with_values_at_the_edges_of_what_is_allowed),
        cmocka_unit_test(each_kind_of_bad_field_is_refused_by_name),
        cmocka_unit_test(a_free_row_must_be_zero),
        cmocka_unit_test(counts_must_fit_and_fixed_ones_must_hold),
        cmocka_unit_test(a_candidate_of_other_content_is_refused),
        cmocka_unit_test(a_reference_to_a_table_that_does_not_exist_is_a_fault_of_the_game),
        cmocka_unit_test(hooks_judge_only_a_candidate_whose_fields_have_passed),
        cmocka_unit_test(a_row_can_be_checked_on_its_own),
    };
    return cmocka_run_group_tests_name("check", tests, NULL, NULL);
}
