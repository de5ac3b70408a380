#include "take.h"

#include <jansson.h>
#include <string.h>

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
    static const uint32_t lengths[] = {0, 1, 49, 50, 51, 255, 256, 257, 512};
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

TEST(a_recorded_input_that_the_game_forbids_stops_the_playback_there)
{
    Take take;
    start_take(&take, 1);
    run_take(&take, 10);
    pawl_stepper_step(&take.stepper, &(Kicks){.player[1].turn = 0.9f});
    Showing showing;
    show(&showing, &take);
    PawlField fields[4];
    memcpy(fields, kick_type.fields, sizeof fields);
    fields[0].high = 0.5;
    PawlRowType stricter = kick_type;
    stricter.fields = fields;
    showing.yard.stepper.input_type = &stricter;
    PawlPlayback *playback = pawl_playback_create(showing.replay, &showing.yard.stepper, NULL);
    assert_false(pawl_playback_verify(playback));
    assert_int_equal(pawl_playback_status(playback)->step, 10);
    assert_error(pawl_playback_status(playback)->error, "input of step 11: turn", "out of range");
    pawl_playback_destroy(playback);
    end_showing(&showing);
}

TEST(the_game_s_version_and_the_engine_s_are_both_kept)
{
    Take take;
    open_yard(&take.yard, 1);
    take.yard.stepper.version = 2;
    take.yard.stepper.engine_version = 1;
    take.recorder = pawl_recorder_create(&take.yard.stepper, &(PawlRecorderDesc){0}, NULL);
    Showing showing;
    show(&showing, &take);
    showing.yard.stepper.engine_version = 2;
    PawlPlayback *playback = pawl_playback_create(showing.replay, &showing.yard.stepper, NULL);
    assert_contains(pawl_playback_status(playback)->mismatch,
                    "recorded with 2 on engine 1, played with 1 on engine 2");
    pawl_playback_destroy(playback);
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
    end_take(&take);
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
        yard_run(&yard, &stepper, 300);
        assert_int_equal(yard.court->step, 300);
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
        cmocka_unit_test(a_recorded_input_that_the_game_forbids_stops_the_playback_there),
        cmocka_unit_test(the_game_s_version_and_the_engine_s_are_both_kept),
        cmocka_unit_test(a_replay_cut_or_changed_anywhere_is_refused_with_the_cause),
        cmocka_unit_test(two_replays_are_compared_down_to_the_step_and_field),
        cmocka_unit_test(recording_and_playing_survive_any_failed_allocation),
    };
    return cmocka_run_group_tests_name("replay", tests, NULL, NULL);
}
