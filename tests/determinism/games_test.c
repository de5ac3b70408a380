/* Saves, deltas, snapshots, rollback and the sync check, over both real games. */
#include "runs.h"
#include "support.h"

/* What the uninterrupted run did. `hashes[n]` follows `inputs[n - 1]`. */
typedef struct Reference {
    const RunDesc *desc;
    uint32_t steps;
    RunInput *inputs;
    uint64_t *hashes;
} Reference;

static Reference references[RUN_COUNT];

static void open_run(Run *run, const RunDesc *desc)
{
    PawlError error = {0};
    run_open(run, desc, source_path("tests/determinism").text, &error);
    assert_string_equal(error.message, "");
}

static int play_references(void **state)
{
    (void)state;
    for (size_t i = 0; i < RUN_COUNT; i++) {
        Reference *reference = &references[i];
        reference->desc = &runs[i];
        reference->steps = runs[i].steps;
        reference->inputs = pawl_alloc(NULL, reference->steps, sizeof(RunInput));
        reference->hashes = pawl_alloc(NULL, reference->steps + 1, sizeof(uint64_t));
        assert_non_null(reference->inputs);
        assert_non_null(reference->hashes);
        Run run;
        open_run(&run, &runs[i]);
        reference->hashes[0] = pawl_state_hash(run.stepper.state);
        while (run.steps < reference->steps) {
            run_step(&run, &run.stepper);
            reference->inputs[run.steps - 1] = run.input;
            reference->hashes[run.steps] = pawl_state_hash(run.stepper.state);
        }
        run_close(&run);
    }
    return 0;
}

static void assert_at_step(const Reference *reference, const PawlState *state, uint32_t step)
{
    if (pawl_state_hash(state) != reference->hashes[step]) {
        fail_msg("%s differs from the uninterrupted run at step %u", reference->desc->name, step);
    }
}

static void follow(const Reference *reference, const PawlStepper *stepper, uint32_t from,
                   uint32_t to)
{
    for (uint32_t step = from; step < to; step++) {
        pawl_stepper_step(stepper, &reference->inputs[step]);
        assert_at_step(reference, stepper->state, step + 1);
    }
}

/* At random steps, hands each game over to a fresh world, which must carry on as if it had not. */
static void relay(bool (*hand_over)(const PawlState *from, PawlState *to, PawlError *error))
{
    PawlRandom random = {1};
    for (const Reference *reference = references; reference < references + RUN_COUNT; reference++) {
        Run run;
        open_run(&run, reference->desc);
        for (uint32_t step = 0, next = 0; step < reference->steps; step = next) {
            next = step + 1 + pawl_random_below(&random, reference->steps / 16);
            next = next < reference->steps ? next : reference->steps;
            follow(reference, &run.stepper, step, next);
            Run fresh;
            open_run(&fresh, reference->desc);
            PawlError error;
            if (!hand_over(run.stepper.state, fresh.stepper.state, &error)) {
                fail_msg("%s, step %u: %s: %s", run.desc->name, next, error.path, error.message);
            }
            run_close(&run);
            run = fresh;
        }
        run_close(&run);
    }
}

static bool by_save(const PawlState *from, PawlState *to, PawlError *error)
{
    PawlBuffer text = {0};
    PawlSave *save = pawl_save_encode(from, NULL, &text, error)
                         ? pawl_save_parse(text.data, text.size, NULL, error)
                         : NULL;
    bool ok = save && pawl_save_restore(save, to, error);
    pawl_save_destroy(save);
    pawl_buffer_free(&text);
    return ok;
}

TEST(a_game_saved_at_any_step_runs_on_in_a_fresh_world_with_the_same_hashes)
{
    relay(by_save);
}

static bool by_delta(const PawlState *from, PawlState *to, PawlError *error)
{
    PawlBuffer delta = {0};
    bool ok = pawl_delta_encode(to, from, &delta, error) &&
              pawl_delta_apply(to, to, delta.data, delta.size, error);
    pawl_buffer_free(&delta);
    return ok;
}

TEST(so_does_one_sent_as_a_delta)
{
    relay(by_delta);
}

TEST(a_snapshot_taken_while_shoving_a_stack_runs_on_in_a_fresh_world)
{
    const Reference *reference = &references[0];
    Run run;
    open_run(&run, reference->desc);
    follow(reference, &run.stepper, 0, 89);
    PawlEntity crate = pawl_entity_of_def(run.sim, 1);
    float before = pawl_entity_position(run.sim, crate).z;
    follow(reference, &run.stepper, 89, 90);
    assert_true(pawl_entity_position(run.sim, crate).z < before - 0.001f);
    Run fresh;
    open_run(&fresh, reference->desc);
    assert_true(pawl_state_copy(fresh.stepper.state, run.stepper.state));
    run_close(&run);
    follow(reference, &fresh.stepper, 90, 360);
    run_close(&fresh);
}

static void correct_step(PawlRollback *ring, const Reference *reference, uint32_t step)
{
    const RunGame *game = reference->desc->game;
    uint32_t players = game == &match_game || game == &race_game ? RUN_SEATS : 1;
    for (uint32_t seat = 0; seat < players; seat++) {
        assert_true(
            pawl_rollback_set_input(ring, step, seat, &reference->inputs[step].seats[seat], NULL));
    }
}

TEST(wrong_guesses_leave_no_trace_once_they_are_corrected)
{
    PawlRandom random = {2};
    for (const Reference *reference = references; reference < references + RUN_COUNT; reference++) {
        Run run;
        open_run(&run, reference->desc);
        PawlRollback *ring = pawl_rollback_create(&run.stepper, 12, NULL);
        for (uint32_t known = 0; known + 12 < reference->steps;) {
            uint32_t now = known + 1 + pawl_random_below(&random, 12);
            for (uint32_t step = known; step < now; step++) {
                uint32_t other = pawl_random_below(&random, reference->steps);
                pawl_rollback_step(ring, &reference->inputs[other]);
            }
            for (; known < now; known++) {
                correct_step(ring, reference, known);
            }
            pawl_rollback_resimulate(ring);
            assert_at_step(reference, run.stepper.state, now);
        }
        pawl_rollback_destroy(ring);
        run_close(&run);
    }
}

TEST(neither_game_keeps_state_outside_the_block_and_every_state_would_load)
{
    for (const Reference *reference = references; reference < references + RUN_COUNT; reference++) {
        Run run;
        open_run(&run, reference->desc);
        PawlSyncCheck *check = pawl_sync_check_create(&run.stepper, NULL);
        PawlStepper stepper = pawl_sync_check_stepper(check);
        for (uint32_t step = 0; step < reference->steps; step++) {
            follow(reference, &stepper, step, step + 1);
            PawlError error;
            if (step % 4 == 0 && !pawl_state_check(stepper.state, stepper.state, &error)) {
                fail_msg("%s, step %u: %s: %s", run.desc->name, step, error.path, error.message);
            }
        }
        assert_null(pawl_sync_check_fault(check));
        pawl_sync_check_destroy(check);
        run_close(&run);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_saved_at_any_step_runs_on_in_a_fresh_world_with_the_same_hashes),
        cmocka_unit_test(so_does_one_sent_as_a_delta),
        cmocka_unit_test(a_snapshot_taken_while_shoving_a_stack_runs_on_in_a_fresh_world),
        cmocka_unit_test(wrong_guesses_leave_no_trace_once_they_are_corrected),
        cmocka_unit_test(neither_game_keeps_state_outside_the_block_and_every_state_would_load),
    };
    return cmocka_run_group_tests(tests, play_references, NULL);
}
