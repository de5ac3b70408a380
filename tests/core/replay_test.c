#include "sample.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

typedef struct Take {
    Yard yard;
    PawlRecorder *recorder;
    PawlStepper stepper;
} Take;

static void start_take(Take *take, uint64_t seed)
{
    open_yard(&take->yard, seed);
    take->recorder = pawl_recorder_create(
        &take->yard.stepper, &(PawlRecorderDesc){.seed = seed, .keyframe_interval = 50}, NULL);
    take->stepper = pawl_recorder_stepper(take->recorder);
}

static void run_take(Take *take, uint32_t steps)
{
    yard_run(&take->yard, &take->stepper, steps);
}

typedef struct Showing {
    PawlReplay *replay;
    Yard yard;
    PawlPlayback *playback;
    const PawlPlaybackStatus *status;
} Showing;

/* Ends the take, and plays it in a new world. */
static void show(Showing *showing, Take *take)
{
    yard_close(&take->yard);
    PawlBuffer bytes = {0};
    assert_true(pawl_recorder_encode(take->recorder, &bytes, NULL));
    pawl_recorder_destroy(take->recorder);
    showing->replay = pawl_replay_parse(bytes.data, bytes.size, NULL, NULL);
    pawl_buffer_free(&bytes);
    assert_non_null(showing->replay);
    open_yard(&showing->yard, 99);
    showing->playback = pawl_playback_create(showing->replay, &showing->yard.stepper, NULL);
    assert_non_null(showing->playback);
    showing->status = pawl_playback_status(showing->playback);
}

static void end_showing(Showing *showing)
{
    pawl_playback_destroy(showing->playback);
    pawl_replay_destroy(showing->replay);
    yard_close(&showing->yard);
}

static void assert_verifies(Take *take, uint32_t steps, uint64_t hash)
{
    Showing showing;
    show(&showing, take);
    assert_true(pawl_playback_verify(showing.playback));
    assert_int_equal(showing.status->step, steps);
    assert_int_equal(showing.status->hash, hash);
    assert_int_equal(pawl_replay_info(showing.replay)->hash, hash);
    end_showing(&showing);
}

TEST(a_replay_gives_every_recorded_state_and_event_and_can_seek_to_any)
{
    Take take;
    start_take(&take, 1);
    uint64_t hashes[421] = {pawl_state_hash(take.yard.state)};
    uint32_t events[421];
    for (int step = 1; step <= 420; step++) {
        run_take(&take, 1);
        hashes[step] = pawl_state_hash(take.yard.state);
        events[step] = take.yard.bounce_events;
    }
    Showing showing;
    show(&showing, &take);
    assert_string_equal(showing.status->mismatch, "");
    for (uint32_t step = 1; step <= 420; step++) {
        assert_true(pawl_playback_step(showing.playback));
        assert_int_equal(pawl_state_hash(showing.yard.state), hashes[step]);
        assert_int_equal(showing.yard.bounce_events, events[step]);
        Kicks kicks = yard_kicks(step - 1);
        assert_memory_equal(pawl_playback_inputs(showing.playback), &kicks, sizeof kicks);
        assert_false(showing.status->jumped);
    }
    assert_false(pawl_playback_step(showing.playback));
    for (uint32_t step = 430; step-- > 0;) {
        assert_true(pawl_playback_seek(showing.playback, step));
        assert_int_equal(pawl_state_hash(showing.yard.state), hashes[step < 420 ? step : 420]);
        assert_true(showing.status->jumped && showing.yard.bounce_events == 0);
    }
    assert_true(pawl_playback_verify(showing.playback));
    end_showing(&showing);
}

TEST(a_replay_of_any_length_verifies)
{
    static const uint32_t lengths[] = {0, 1, 49, 50, 51};
    for (size_t i = 0; i < PAWL_COUNT(lengths); i++) {
        Take take;
        start_take(&take, i);
        run_take(&take, lengths[i]);
        assert_verifies(&take, lengths[i], pawl_state_hash(take.yard.state));
    }
}

TEST(a_replay_carries_what_it_takes_to_build_its_world_and_is_small)
{
    Yard yard;
    open_yard(&yard, 1);
    json_t *tuning = json_pack("{sf}", "gravity", 9.81);
    PawlRecorderDesc desc = {"Hầm", "{}\0!", 4, tuning, UINT64_MAX};
    PawlRecorder *recorder = pawl_recorder_create(&yard.stepper, &desc, NULL);
    json_decref(tuning);
    PawlStepper stepper = pawl_recorder_stepper(recorder);
    yard_run(&yard, &stepper, 3600);
    TestPath path = scratch_path("minute.replay");
    assert_true(pawl_recorder_write(recorder, path.text, NULL));

    PawlReplay *replay = pawl_replay_read(path.text, NULL, NULL);
    const PawlReplayInfo *info = pawl_replay_info(replay);
    assert_string_equal(info->game, "yard");
    assert_string_equal(info->content_name, "Hầm");
    assert_memory_equal(info->content, "{}\0!", info->content_size + 1);
    assert_true(info->version == 1 && info->seed == UINT64_MAX && info->players == YARD_PLAYERS);
    PawlJson read = pawl_replay_tuning(replay, &(PawlIssues){0});
    assert_near(pawl_json_double(&read, "gravity", 0), 9.81, 0);
    PawlBuffer bytes = {0};
    pawl_file_read(path.text, &bytes, NULL);
    assert_in_range(bytes.size, 1, 3600 * 8);

    yard.stepper.game = "garden";
    PawlError error;
    assert_null(pawl_playback_create(replay, &yard.stepper, &error));
    assert_contains(error.message, "a replay of \"yard\", not of \"garden\"");
    pawl_buffer_free(&bytes);
    pawl_replay_destroy(replay);
    pawl_recorder_destroy(recorder);
    yard_close(&yard);
}

TEST(a_divergence_names_its_step_and_field_and_the_run_is_put_back_on_track)
{
    Take take;
    start_take(&take, 1);
    run_take(&take, 200);
    Showing showing;
    show(&showing, &take);
    showing.yard.nudge_at = 77;
    assert_false(pawl_playback_verify(showing.playback));
    const PawlDivergence *divergence = &showing.status->divergence;
    assert_true(divergence->step == 77 && divergence->field_step == 100);
    assert_string_equal(divergence->difference.field, "ball[0].position.y");
    assert_string_not_equal(divergence->difference.a, divergence->difference.b);
    assert_int_equal(showing.status->hash, pawl_replay_info(showing.replay)->hash);
    end_showing(&showing);
}

TEST(a_bit_flipped_between_steps_is_reported_by_field_with_both_values)
{
    Take take;
    start_take(&take, 1);
    run_take(&take, 70);
    ((Ball *)take.yard.balls->rows)->bounces ^= 0x100;
    run_take(&take, 70);
    Showing showing;
    show(&showing, &take);
    assert_false(pawl_playback_verify(showing.playback));
    const PawlDivergence *divergence = &showing.status->divergence;
    assert_true(divergence->step == 71 && divergence->field_step == 70);
    assert_string_equal(divergence->difference.field, "ball[0].bounces");
    assert_string_equal(divergence->difference.a, "256");
    assert_string_equal(divergence->difference.b, "0");
    end_showing(&showing);
}

TEST(so_is_one_flipped_while_it_plays)
{
    Take take;
    start_take(&take, 1);
    run_take(&take, 140);
    Showing showing;
    show(&showing, &take);
    assert_true(pawl_playback_seek(showing.playback, 70));
    showing.yard.court->step ^= 1;
    assert_false(pawl_playback_verify(showing.playback));
    const PawlDivergence *divergence = &showing.status->divergence;
    assert_int_equal(divergence->step, 71);
    assert_string_equal(divergence->difference.field, "court[0].step");
    assert_string_equal(divergence->difference.a, "70");
    assert_string_equal(divergence->difference.b, "71");
    end_showing(&showing);
}

TEST(loads_and_rewinds_are_replayed_as_they_happened)
{
    Take take;
    start_take(&take, 1);
    Yard other;
    open_yard(&other, 2);
    PawlRollback *ring = pawl_rollback_create(&take.stepper, 40, NULL);
    uint64_t hashes[301];
    for (uint32_t step = 1; step <= 300; step++) {
        if (step == 1 || step == 51 || step == 52) {
            pawl_state_copy(take.yard.state, other.state);
        }
        pawl_rollback_rewind(ring, step % 70 ? 0 : 25);
        Kicks kicks = yard_kicks(step);
        pawl_rollback_step(ring, &kicks);
        hashes[step] = pawl_state_hash(take.yard.state);
    }
    pawl_rollback_rewind(ring, 3);
    Showing showing;
    show(&showing, &take);
    for (uint32_t step = 1; pawl_playback_step(showing.playback); step++) {
        assert_int_equal(showing.status->hash, hashes[step]);
        assert_int_equal(showing.status->jumped,
                         step == 1 || step == 51 || step == 52 || step % 70 == 0);
    }
    for (uint32_t step = 300; step > 0; step--) {
        assert_true(pawl_playback_seek(showing.playback, step));
        assert_int_equal(showing.status->hash, hashes[step]);
    }
    assert_true(pawl_playback_verify(showing.playback));
    end_showing(&showing);
    pawl_rollback_destroy(ring);
    yard_close(&other);
}

TEST(a_game_with_rollback_and_the_sync_check_records_only_its_final_timeline)
{
    Take take;
    open_yard(&take.yard, 1);
    PawlSyncCheck *check = pawl_sync_check_create(&take.yard.stepper, NULL);
    PawlStepper checked = pawl_sync_check_stepper(check);
    take.recorder =
        pawl_recorder_create(&checked, &(PawlRecorderDesc){.keyframe_interval = 7}, NULL);
    take.stepper = pawl_recorder_stepper(take.recorder);
    PawlRollback *ring = pawl_rollback_create(&take.stepper, 8, NULL);
    for (uint32_t step = 0; step < 200; step++) {
        pawl_rollback_step(ring, &(Kicks){0});
        Kicks kicks = yard_kicks(step);
        pawl_rollback_correct(ring, step / 6 * 6, 1, &kicks.player[1], NULL);
    }
    assert_verifies(&take, 200, pawl_state_hash(take.yard.state));
    pawl_rollback_destroy(ring);
    pawl_sync_check_destroy(check);
}

TEST(a_recorded_input_that_its_description_forbids_stops_the_playback_there)
{
    Take take;
    start_take(&take, 1);
    run_take(&take, 10);
    pawl_stepper_step(&take.stepper, &(Kicks){.player[1].turn = NAN});
    Showing showing;
    show(&showing, &take);
    assert_false(pawl_playback_verify(showing.playback));
    assert_int_equal(showing.status->step, 10);
    assert_error(showing.status->error, "input of step 11: turn", "not a finite number");
    end_showing(&showing);
}

static void assert_unreadable(const PawlBuffer *bytes, size_t size, const char *cause)
{
    PawlError error;
    assert_null(pawl_replay_parse(bytes->data, size, NULL, &error));
    assert_int_equal(error.cause, PAWL_CAUSE_CONTENT);
    assert_contains(error.message, cause);
}

TEST(a_replay_cut_or_changed_anywhere_is_refused_with_the_cause)
{
    Take take;
    start_take(&take, 1);
    run_take(&take, 60);
    PawlBuffer bytes = {0};
    pawl_recorder_encode(take.recorder, &bytes, NULL);
    for (size_t at = 0; at < bytes.size; at++) {
        assert_unreadable(&bytes, at, at ? "cut short" : "empty");
        bytes.data[at] ^= 0x10;
        const char *cause = at < 4 ? "not a Pawl replay" : "the replay is";
        assert_unreadable(&bytes, bytes.size, at >= 8 && at < 12 ? "from a newer game" : cause);
        bytes.data[at] ^= 0x10;
    }
    pawl_buffer_free(&bytes);
    pawl_recorder_destroy(take.recorder);
    yard_close(&take.yard);
}

/* Compares a take with 120 plain steps from seed 1. */
static PawlDivergence diff_from_plain(Take *take)
{
    Take plain;
    start_take(&plain, 1);
    run_take(&plain, 120);
    Showing a;
    Showing b;
    show(&a, &plain);
    show(&b, take);
    PawlDivergence divergence;
    assert_true(pawl_playback_diff(a.playback, b.playback, &divergence));
    end_showing(&a);
    end_showing(&b);
    return divergence;
}

static void assert_parts_at(Take *take, uint32_t step, const char *field, uint32_t field_step)
{
    PawlDivergence divergence = diff_from_plain(take);
    assert_true(divergence.found);
    assert_int_equal(divergence.step, step);
    assert_string_equal(divergence.difference.field, field);
    assert_int_equal(divergence.field_step, field_step);
    assert_string_not_equal(divergence.difference.a, divergence.difference.b);
}

static void run_with_one_change(Take *take, Kick change)
{
    start_take(take, 1);
    run_take(take, 60);
    Kicks kicks = yard_kicks(60);
    change.turn = kicks.player[1].turn;
    kicks.player[1] = change;
    pawl_stepper_step(&take->stepper, &kicks);
    run_take(take, 59);
}

TEST(two_replays_are_compared_down_to_the_step_and_field)
{
    Take take;
    run_with_one_change(&take, (Kick){0});
    assert_false(diff_from_plain(&take).found);
    run_with_one_change(&take, (Kick){.remove = 1});
    assert_parts_at(&take, 61, "ball[0].generation", 61);
    run_with_one_change(&take, (Kick){.remove = 200});
    assert_parts_at(&take, 61, "input[1].remove", 61);

    start_take(&take, 1);
    run_take(&take, 90);
    assert_parts_at(&take, 91, "steps", 91);
    start_take(&take, 2);
    assert_parts_at(&take, 0, "ball[0].position.x", 0);

    /* As from a machine that computes otherwise: only its keyframes show its values. */
    start_take(&take, 1);
    take.yard.nudge_at = 77;
    run_take(&take, 120);
    assert_parts_at(&take, 77, "ball[0].position.y", 100);
}

static void scramble_page(void *user, const void *inputs, bool again)
{
    (void)inputs;
    (void)again;
    const PawlTable *words = pawl_state_table(user, 0);
    PawlRandom random = {*(uint64_t *)words->rows};
    for (uint32_t i = 0; i < words->count; i++) {
        ((uint64_t *)words->rows)[i] = pawl_random_next(&random);
    }
}

TEST(a_recording_too_large_for_a_file_loses_keyframes_first_and_then_its_end)
{
    static const PawlField word_fields[] = {PAWL_FIELD(PawlRandom, state, PAWL_U64)};
    static const PawlRowType word_type = PAWL_ROW_TYPE(PawlRandom, word_fields);
    for (int jumping = 0; jumping < 2; jumping++) {
        PawlState *state = pawl_state_create(NULL, NULL);
        pawl_state_add_table(state, &(PawlTableDesc){"word", &word_type, 65536, 65536}, NULL);
        PawlState *start = pawl_state_clone(state, NULL);
        PawlStepper noise = {"noise", 1, state, &kick_type, 1, scramble_page, state};
        PawlRecorder *recorder =
            pawl_recorder_create(&noise, &(PawlRecorderDesc){.keyframe_interval = 1}, NULL);
        PawlStepper stepper = pawl_recorder_stepper(recorder);
        for (int step = 0; step < 28; step++) {
            pawl_state_copy(jumping ? state : start, start);
            pawl_stepper_step(&stepper, &(Kick){0});
        }
        PawlBuffer bytes = {0};
        PawlError error = {0};
        assert_int_equal(pawl_recorder_encode(recorder, &bytes, &error), !jumping);
        assert_contains(error.message, jumping ? "only the first 21 of 28 steps" : "");
        PawlReplay *replay = pawl_replay_parse(bytes.data, bytes.size, NULL, NULL);
        assert_non_null(replay);
        PawlPlayback *playback = pawl_playback_create(replay, &noise, NULL);
        assert_true(pawl_playback_verify(playback));
        assert_int_equal(pawl_playback_status(playback)->step, jumping ? 21 : 28);
        pawl_playback_destroy(playback);
        pawl_replay_destroy(replay);
        pawl_buffer_free(&bytes);
        pawl_recorder_destroy(recorder);
        pawl_state_destroy(start);
        pawl_state_destroy(state);
    }
}

static bool record_and_play(const PawlAllocator *allocator, PawlError *error)
{
    Yard yard;
    PawlRecorder *recorder =
        yard_open(&yard, 1, allocator, error)
            ? pawl_recorder_create(&yard.stepper, &(PawlRecorderDesc){0}, error)
            : NULL;
    PawlBuffer bytes = {.allocator = allocator};
    PawlReplay *replay = NULL;
    if (recorder) {
        PawlStepper stepper = pawl_recorder_stepper(recorder);
        yard_run(&yard, &stepper, 20);
        assert_int_equal(yard.court->step, 20);
        if (pawl_recorder_encode(recorder, &bytes, error)) {
            replay = pawl_replay_parse(bytes.data, bytes.size, allocator, error);
        }
    }
    PawlPlayback *playback = replay ? pawl_playback_create(replay, &yard.stepper, error) : NULL;
    bool ok = playback && pawl_playback_verify(playback);
    pawl_playback_destroy(playback);
    pawl_replay_destroy(replay);
    pawl_buffer_free(&bytes);
    pawl_recorder_destroy(recorder);
    yard_close(&yard);
    return ok;
}

TEST(recording_and_playing_survive_any_failed_allocation)
{
    fail_each_allocation(record_and_play);
}

int replay_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_gives_every_recorded_state_and_event_and_can_seek_to_any),
        cmocka_unit_test(a_replay_of_any_length_verifies),
        cmocka_unit_test(a_replay_carries_what_it_takes_to_build_its_world_and_is_small),
        cmocka_unit_test(a_divergence_names_its_step_and_field_and_the_run_is_put_back_on_track),
        cmocka_unit_test(a_bit_flipped_between_steps_is_reported_by_field_with_both_values),
        cmocka_unit_test(so_is_one_flipped_while_it_plays),
        cmocka_unit_test(loads_and_rewinds_are_replayed_as_they_happened),
        cmocka_unit_test(a_game_with_rollback_and_the_sync_check_records_only_its_final_timeline),
        cmocka_unit_test(a_recorded_input_that_its_description_forbids_stops_the_playback_there),
        cmocka_unit_test(a_replay_cut_or_changed_anywhere_is_refused_with_the_cause),
        cmocka_unit_test(two_replays_are_compared_down_to_the_step_and_field),
        cmocka_unit_test(a_recording_too_large_for_a_file_loses_keyframes_first_and_then_its_end),
        cmocka_unit_test(recording_and_playing_survive_any_failed_allocation),
    };
    return cmocka_run_group_tests_name("replay", tests, NULL, NULL);
}
