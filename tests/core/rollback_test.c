/* The ring and the sync check. */
#include "sample.h"

#include <string.h>

static void run_ring(const Yard *yard, PawlRollback *ring, uint32_t steps)
{
    for (uint32_t i = 0; i < steps; i++) {
        Kicks kicks = yard_kicks(yard->court->step);
        pawl_rollback_step(ring, &kicks);
    }
}

TEST(late_inputs_end_in_the_state_of_timely_ones_with_no_event_repeated_and_no_allocation)
{
    CountingAllocator counter;
    counting_allocator_init(&counter);
    Yard timely;
    Yard late;
    open_yard(&timely, 1);
    assert_true(yard_open(&late, 1, &counter.allocator, NULL));
    PawlRollback *ring = pawl_rollback_create(&late.stepper, 8, NULL);
    size_t requests = counter.requests;
    PawlRandom random = {1};
    uint32_t events = 0;
    for (uint32_t known = 0; known < 2000;) {
        uint32_t now = known + 1 + pawl_random_below(&random, 8);
        for (uint32_t step = known; step < now; step++) {
            Kicks guess = {{yard_kicks(step).player[0], {.spawn = true}}};
            pawl_rollback_step(ring, &guess);
            events += late.bounce_events;
        }
        yard_run(&timely, &timely.stepper, now - known);
        for (; known < now; known++) {
            Kicks real = yard_kicks(known);
            assert_true(pawl_rollback_correct(ring, known, 1, &real.player[1], NULL));
            assert_int_equal(late.bounce_events, 0);
        }
        assert_same_state(late.state, timely.state);
    }
    assert_true(events > 100);
    assert_int_equal(counter.requests, requests);
    pawl_rollback_destroy(ring);
    yard_close(&timely);
    yard_close(&late);
}

/* A list whose length jumps about with the input, and whose rows depend on all that went before. */
static void step_list(void *user, const void *inputs, bool again)
{
    (void)again;
    PawlTable *list = pawl_state_table(user, 0);
    PawlRandom random = {pawl_state_hash(user)};
    const Note *input = inputs;
    list->count = (uint32_t)input->letters[0] * input->letters[1] / 8;
    memset(list->rows, (int)pawl_random_below(&random, 256), list->count * sizeof(Note));
}

static PawlStepper list_stepper(const PawlAllocator *allocator)
{
    PawlState *state = pawl_state_create(allocator, NULL);
    assert_non_null(pawl_state_add_table(
        state, &(PawlTableDesc){.name = "list", .type = &note_type, .capacity = 8192}, NULL));
    return (PawlStepper){
        .state = state, .step = step_list, .user = state, .input_type = &note_type, .players = 1};
}

TEST(a_ring_within_a_bound_holds_fewer_steps_and_those_unharmed)
{
    enum { DEPTH = 32, BYTES = 200000 };
    CountingAllocator counter;
    counting_allocator_init(&counter);
    const PawlStepper steppers[] = {list_stepper(&counter.allocator), list_stepper(NULL)};
    size_t before = counter.bytes;
    PawlRollback *tight = pawl_rollback_create_within(&steppers[0], DEPTH, BYTES, NULL);
    PawlRollback *roomy = pawl_rollback_create(&steppers[1], DEPTH, NULL);
    PawlRandom random = {1};
    uint32_t turns_cut_short = 0, most_held = 0;
    for (int turn = 0; turn < 1000; turn++) {
        const Note input = {{pawl_random_below(&random, 256), pawl_random_below(&random, 256)}};
        uint64_t now = pawl_rollback_now(tight);
        uint32_t held = (uint32_t)(now - pawl_rollback_oldest(tight));
        uint32_t back = held ? 1 + pawl_random_below(&random, held) : 0;
        uint32_t choice = held ? pawl_random_below(&random, 40) : 39;
        for (int i = 0; i < 2; i++) {
            PawlRollback *ring = i ? roomy : tight;
            if (choice == 0) {
                assert_int_equal(pawl_rollback_rewind(ring, back), back);
            } else if (choice < 8) {
                assert_true(pawl_rollback_correct(ring, now - back, 0, &input, NULL));
            } else {
                pawl_rollback_step(ring, &input);
            }
        }
        for (uint64_t step = pawl_rollback_oldest(tight); step <= pawl_rollback_now(tight);
             step++) {
            assert_int_equal(pawl_state_hash(pawl_rollback_snapshot(tight, step)),
                             pawl_state_hash(pawl_rollback_snapshot(roomy, step)));
        }
        turns_cut_short += pawl_rollback_oldest(tight) > pawl_rollback_oldest(roomy);
        most_held = held > most_held ? held : most_held;
    }
    assert_in_range(counter.bytes - before, 1, BYTES);
    assert_true(turns_cut_short > 100);
    assert_true(most_held > BYTES / (8192 * sizeof(Note)));
    pawl_rollback_destroy(tight);
    pawl_rollback_destroy(roomy);
    pawl_state_destroy(steppers[0].state);
    pawl_state_destroy(steppers[1].state);
}

TEST(corrections_share_one_resimulation_and_right_guesses_cost_none)
{
    Yard yard;
    open_yard(&yard, 1);
    PawlRollback *ring = pawl_rollback_create(&yard.stepper, 8, NULL);
    run_ring(&yard, ring, 20);
    assert_true(pawl_rollback_set_input(ring, 13, 0, pawl_rollback_inputs(ring, 13), NULL));
    assert_int_equal(pawl_rollback_resimulate(ring), 0);

    const Kick spawn = {.spawn = true};
    assert_true(pawl_rollback_set_input(ring, 15, 0, &spawn, NULL));
    assert_true(pawl_rollback_set_input(ring, 18, 1, &spawn, NULL));
    assert_non_null(pawl_rollback_snapshot(ring, 15));
    assert_null(pawl_rollback_snapshot(ring, 16));
    assert_int_equal(pawl_rollback_resimulate(ring), 5);
    assert_non_null(pawl_rollback_snapshot(ring, 16));
    assert_ptr_equal(pawl_rollback_snapshot(ring, 20), yard.state);
    assert_int_equal(yard.court->step, 20);

    assert_true(pawl_rollback_set_input(ring, 12, 1, &spawn, NULL));
    run_ring(&yard, ring, 1);
    assert_int_equal(pawl_rollback_resimulate(ring), 0);
    assert_int_equal(yard.court->step, 21);
    pawl_rollback_destroy(ring);
    yard_close(&yard);
}

TEST(a_correction_outside_the_ring_or_out_of_range_changes_nothing)
{
    Yard yard;
    open_yard(&yard, 1);
    PawlRollback *ring = pawl_rollback_create(&yard.stepper, 8, NULL);
    run_ring(&yard, ring, 20);
    uint64_t hash = pawl_state_hash(yard.state);
    const Kick spawn = {.spawn = true};
    PawlError error;
    assert_false(pawl_rollback_correct(ring, 11, 0, &spawn, &error));
    assert_contains(error.message, "step 11 has left the ring");
    assert_false(pawl_rollback_correct(ring, 20, 0, &spawn, &error));
    assert_contains(error.message, "not been run");
    assert_false(pawl_rollback_correct(ring, 12, 2, &spawn, &error));
    assert_contains(error.message, "no player 2");
    assert_false(pawl_rollback_correct(ring, 12, 0, &(Kick){.turn = 9}, &error));
    assert_error(error, "turn", "out of range");
    assert_int_equal(pawl_rollback_resimulate(ring), 0);
    assert_int_equal(pawl_state_hash(yard.state), hash);
    pawl_rollback_destroy(ring);
    yard_close(&yard);
}

TEST(rewinding_goes_back_step_by_step_as_far_as_the_ring_reaches)
{
    Yard yard;
    open_yard(&yard, 1);
    PawlRollback *ring = pawl_rollback_create(&yard.stepper, 30, NULL);
    uint64_t hashes[101];
    for (int step = 1; step <= 100; step++) {
        run_ring(&yard, ring, 1);
        hashes[step] = pawl_state_hash(yard.state);
    }
    for (int step = 99; step >= 90; step--) {
        assert_int_equal(pawl_rollback_rewind(ring, 1), 1);
        assert_int_equal(pawl_state_hash(yard.state), hashes[step]);
    }
    run_ring(&yard, ring, 5);
    assert_int_equal(pawl_state_hash(yard.state), hashes[95]);
    assert_int_equal(pawl_rollback_rewind(ring, 1000), 25);
    assert_int_equal(pawl_state_hash(yard.state), hashes[70]);
    assert_int_equal(pawl_rollback_rewind(ring, 1), 0);
    pawl_rollback_destroy(ring);
    yard_close(&yard);
}

TEST(loading_a_game_empties_the_ring)
{
    Yard yard;
    open_yard(&yard, 1);
    PawlState *start = pawl_state_clone(yard.state, NULL);
    PawlRollback *ring = pawl_rollback_create(&yard.stepper, 8, NULL);
    run_ring(&yard, ring, 5);
    pawl_rollback_set_input(ring, 2, 0, &(Kick){.spawn = true}, NULL);
    pawl_state_copy(yard.state, start);
    assert_int_equal(pawl_rollback_oldest(ring), pawl_rollback_now(ring));
    run_ring(&yard, ring, 2);
    assert_int_equal(pawl_rollback_rewind(ring, 8), 2);
    assert_same_state(yard.state, start);
    pawl_rollback_destroy(ring);
    pawl_state_destroy(start);
    yard_close(&yard);
}

TEST(a_stepper_that_cannot_work_is_refused)
{
    Yard yard;
    open_yard(&yard, 1);
    PawlError error;
    assert_null(pawl_rollback_create(&yard.stepper, 0, &error));
    assert_contains(error.message, "depth");
    assert_null(pawl_rollback_create(&(PawlStepper){0}, 1, &error));
    assert_contains(error.message, "needs a state");
    PawlRowType partial = kick_type;
    partial.field_count--;
    yard.stepper.input_type = &partial;
    assert_null(pawl_sync_check_create(&yard.stepper, &error));
    assert_contains(error.message, "Kick has 2 undescribed bytes");
    yard.stepper.players = 1000;
    assert_null(pawl_sync_check_create(&yard.stepper, &error));
    assert_contains(error.message, "limit of 4096 bytes");
    yard_close(&yard);
}

TEST(the_sync_check_changes_nothing_and_catches_state_outside_the_block_at_once)
{
    Yard plain;
    Yard checked;
    open_yard(&plain, 1);
    open_yard(&checked, 1);
    PawlSyncCheck *check = pawl_sync_check_create(&checked.stepper, NULL);
    PawlStepper stepper = pawl_sync_check_stepper(check);
    for (int step = 0; step < 300; step++) {
        yard_run(&plain, &plain.stepper, 1);
        yard_run(&checked, &stepper, 1);
        assert_same_state(checked.state, plain.state);
        assert_int_equal(checked.bounce_events, plain.bounce_events);
    }
    assert_null(pawl_sync_check_fault(check));

    checked.balls->count = 0;
    checked.drift = 0.01f;
    yard_run(&checked, &stepper, 3);
    const PawlSyncFault *fault = pawl_sync_check_fault(check);
    assert_non_null(fault);
    assert_int_equal(fault->step, 301);
    assert_string_equal(fault->difference.field, "court[0].wind");
    pawl_sync_check_destroy(check);
    yard_close(&plain);
    yard_close(&checked);
}

static bool create_both(const PawlAllocator *allocator, PawlError *error)
{
    Yard yard;
    bool opened = yard_open(&yard, 1, allocator, error);
    PawlRollback *ring = opened ? pawl_rollback_create(&yard.stepper, 3, error) : NULL;
    PawlSyncCheck *check = ring ? pawl_sync_check_create(&yard.stepper, error) : NULL;
    bool ok = check != NULL;
    yard_close(&yard);
    pawl_sync_check_destroy(check);
    pawl_rollback_destroy(ring);
    return ok;
}

TEST(creation_survives_any_failed_allocation)
{
    fail_each_allocation(create_both);
}

int rollback_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            late_inputs_end_in_the_state_of_timely_ones_with_no_event_repeated_and_no_allocation),
        cmocka_unit_test(a_ring_within_a_bound_holds_fewer_steps_and_those_unharmed),
        cmocka_unit_test(corrections_share_one_resimulation_and_right_guesses_cost_none),
        cmocka_unit_test(a_correction_outside_the_ring_or_out_of_range_changes_nothing),
        cmocka_unit_test(rewinding_goes_back_step_by_step_as_far_as_the_ring_reaches),
        cmocka_unit_test(loading_a_game_empties_the_ring),
        cmocka_unit_test(a_stepper_that_cannot_work_is_refused),
        cmocka_unit_test(
            the_sync_check_changes_nothing_and_catches_state_outside_the_block_at_once),
        cmocka_unit_test(creation_survives_any_failed_allocation),
    };
    return cmocka_run_group_tests_name("rollback", tests, NULL, NULL);
}
