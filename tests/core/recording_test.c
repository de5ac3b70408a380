/* What a recorder takes in: long runs, large content, writes between steps and odd inputs. */
#include "take.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

static size_t encoded_size(const PawlRecorder *recorder)
{
    PawlBuffer bytes = {0};
    assert_true(pawl_recorder_encode(recorder, &bytes, NULL));
    size_t size = bytes.size;
    pawl_buffer_free(&bytes);
    return size;
}

static void run_with_writes(Take *take, uint32_t steps)
{
    for (uint32_t step = 0; step < steps; step++) {
        take->yard.court->wind = (float)step / 1000;
        pawl_state_declare_write(take->yard.state);
        run_take(take, 1);
    }
}

TEST(a_declared_write_before_every_step_is_replayed_and_costs_what_it_changes)
{
    Take take;
    start_take(&take, 1);
    run_with_writes(&take, 2000);
    assert_in_range(encoded_size(take.recorder), 1, 2000 * 40);
    assert_verifies(&take, 2000, pawl_state_hash(take.yard.state));
}

TEST(such_writes_are_replayed_in_a_game_that_has_gained_a_table)
{
    Take take;
    start_take(&take, 1);
    run_with_writes(&take, 40);
    Showing showing;
    show(&showing, &take);
    pawl_state_add_table(showing.yard.state,
                         &(PawlTableDesc){.name = "note", .type = &note_type, .capacity = 5}, NULL);
    PawlPlayback *playback = pawl_playback_create(showing.replay, &showing.yard.stepper, NULL);
    assert_true(pawl_playback_verify(playback));
    pawl_playback_destroy(playback);
    end_showing(&showing);
}

TEST(a_correction_after_a_write_replaces_the_steps_that_it_runs_again)
{
    Take take;
    start_take(&take, 1);
    PawlRollback *ring = pawl_rollback_create(&take.stepper, 8, NULL);
    for (uint32_t step = 0; step < 600; step++) {
        take.yard.court->wind = (float)step / 1000;
        pawl_state_declare_write(take.yard.state);
        pawl_rollback_step(ring, &(Kicks){0});
        pawl_rollback_correct(ring, step / 7 * 7, 1, &(Kick){.turn = (float)step / 1000}, NULL);
    }
    assert_verifies(&take, 600, pawl_state_hash(take.yard.state));
    pawl_rollback_destroy(ring);
}

TEST(a_restore_before_every_step_costs_what_it_changes)
{
    Take take;
    start_take(&take, 1);
    PawlState *snapshot = pawl_state_clone(take.yard.state, NULL);
    for (uint32_t step = 0; step < 2000; step++) {
        pawl_state_copy(snapshot, take.yard.state);
        ((Court *)pawl_state_table(snapshot, 1)->rows)->wind = (float)step / 1000;
        pawl_state_copy(take.yard.state, snapshot);
        run_take(&take, 1);
    }
    assert_in_range(encoded_size(take.recorder), 1, 2000 * 60);
    assert_verifies(&take, 2000, pawl_state_hash(take.yard.state));
    pawl_state_destroy(snapshot);
}

TEST(a_write_that_no_playback_could_load_is_named_when_the_replay_is_written)
{
    Take take;
    start_take(&take, 1);
    run_take(&take, 10);
    ((Ball *)take.yard.balls->rows)->velocity.x = 51;
    run_take(&take, 10);
    PawlBuffer bytes = {0};
    PawlError error;
    assert_false(pawl_recorder_encode(take.recorder, &bytes, &error));
    assert_error(error, "ball[0].velocity.x", "plays only to step 10");
    pawl_buffer_free(&bytes);
    end_take(&take);
}

static void count_on(void *user, const void *inputs, bool again)
{
    (void)inputs;
    (void)again;
    Court *court = ((Yard *)user)->court;
    court->wind = ++court->step == 50 ? INFINITY : 0;
}

TEST(seeking_plays_through_a_keyframe_that_cannot_be_loaded)
{
    Take take;
    open_yard(&take.yard, 1);
    take.yard.stepper.step = count_on;
    take.recorder = pawl_recorder_create(&take.yard.stepper,
                                         &(PawlRecorderDesc){.keyframe_interval = 50}, NULL);
    take.stepper = pawl_recorder_stepper(take.recorder);
    run_take(&take, 70);
    Showing showing;
    show(&showing, &take);
    showing.yard.stepper.step = count_on;
    PawlPlayback *playback = pawl_playback_create(showing.replay, &showing.yard.stepper, NULL);
    assert_true(pawl_playback_seek(playback, 60));
    assert_int_equal(showing.yard.court->step, 60);
    pawl_playback_destroy(playback);
    end_showing(&showing);
}

TEST(an_input_that_its_description_forbids_is_taken_as_the_nearest_that_it_allows)
{
    Take take;
    start_take(&take, 1);
    pawl_stepper_step(&take.stepper, &(Kicks){{{.turn = NAN}, {.turn = -7, .padding = {1, 2}}}});
    Showing showing;
    show(&showing, &take);
    assert_true(pawl_playback_verify(showing.playback));
    assert_memory_equal(pawl_playback_inputs(showing.playback), &(Kicks){.player[1].turn = -1},
                        sizeof(Kicks));
    end_showing(&showing);
}

TEST(tuning_that_could_not_be_read_is_refused_at_the_start)
{
    Yard yard;
    open_yard(&yard, 1);
    json_t *tuning = json_pack("{ss#}", "name", "a\0b", 3);
    PawlError error;
    assert_null(pawl_recorder_create(&yard.stepper, &(PawlRecorderDesc){.tuning = tuning}, &error));
    assert_error(error, "$.name", "zero byte");
    json_decref(tuning);
    yard_close(&yard);
}

TEST(a_replay_can_carry_a_level_of_the_largest_size)
{
    Take take;
    open_yard(&take.yard, 1);
    char *level = memset(test_malloc(PAWL_MAX_FILE_SIZE), 'x', PAWL_MAX_FILE_SIZE);
    const PawlRecorderDesc desc = {.content = level, .content_size = PAWL_MAX_FILE_SIZE};
    take.recorder = pawl_recorder_create(&take.yard.stepper, &desc, NULL);
    take.stepper = pawl_recorder_stepper(take.recorder);
    run_take(&take, 100);
    TestPath path = scratch_path("large.replay");
    assert_true(pawl_recorder_write(take.recorder, path.text, NULL));
    Showing showing;
    show_replay(&showing, pawl_replay_read(path.text, NULL, NULL));
    assert_int_equal(memcmp(pawl_replay_info(showing.replay)->content, level, desc.content_size),
                     0);
    assert_true(pawl_playback_verify(showing.playback));
    test_free(level);
    end_showing(&showing);
    end_take(&take);
}

/* A game of nothing but words, which every step stirs its inputs into. */
static const PawlField word_fields[] = {PAWL_FIELD(PawlRandom, state, PAWL_U64)};
static const PawlRowType word_type = PAWL_ROW_TYPE(PawlRandom, word_fields);

static void stir(void *user, const void *inputs, bool again)
{
    (void)again;
    const PawlTable *table = pawl_state_table(user, 0);
    uint64_t *words = table->rows;
    for (uint32_t i = 0; i < table->count; i++) {
        words[i] = (words[i] + i + ((const uint64_t *)inputs)[0]) * 0x9E3779B97F4A7C15;
    }
}

/* Records noise for inputs, plays it back, and returns the size of the replay. */
static size_t record_words(uint32_t words, uint32_t steps)
{
    PawlState *state = pawl_state_create(NULL, NULL);
    const PawlTableDesc table = {
        .name = "word", .type = &word_type, .capacity = words, .count = words};
    pawl_state_add_table(state, &table, NULL);
    const PawlStepper game = {
        .state = state, .input_type = &word_type, .step = stir, .user = state};
    PawlRecorder *recorder = pawl_recorder_create(&game, &(PawlRecorderDesc){0}, NULL);
    PawlStepper stepper = pawl_recorder_stepper(recorder);
    PawlRandom random = {1};
    for (uint32_t step = 0; step < steps; step++) {
        pawl_stepper_step(&stepper, &(uint64_t){pawl_random_next(&random)});
    }
    uint64_t hash = pawl_state_hash(state);
    PawlBuffer bytes = {0};
    assert_true(pawl_recorder_encode(recorder, &bytes, NULL));
    pawl_recorder_destroy(recorder);
    size_t size = bytes.size;
    PawlReplay *replay = pawl_replay_parse(bytes.data, size, NULL, NULL);
    pawl_buffer_free(&bytes);
    PawlPlayback *playback = pawl_playback_create(replay, &game, NULL);
    assert_true(pawl_playback_seek(playback, steps - 1000));
    assert_true(pawl_playback_verify(playback));
    assert_int_equal(pawl_playback_status(playback)->step, steps);
    assert_int_equal(pawl_state_hash(state), hash);
    pawl_playback_destroy(playback);
    pawl_replay_destroy(replay);
    pawl_state_destroy(state);
    return size;
}

TEST(a_day_of_play_is_recorded_whole)
{
    const uint32_t day = 24 * 60 * 60 * 60;
    assert_in_range(record_words(1, day), PAWL_MAX_FILE_SIZE, day * 16);
}

TEST(the_keyframes_of_a_large_world_cost_a_bounded_share_of_each_step)
{
    const size_t keyframe = 16384 * 10;
    assert_in_range(record_words(16384, 2400), keyframe, 2400 * 256 + keyframe);
}

TEST(a_recorder_given_the_game_s_own_stepper_goes_through_its_sync_check)
{
    Take take;
    open_yard(&take.yard, 1);
    PawlSyncCheck *check = pawl_sync_check_create(&take.yard.stepper, NULL);
    take.recorder = pawl_recorder_create(&take.yard.stepper, &(PawlRecorderDesc){0}, NULL);
    take.stepper = pawl_recorder_stepper(take.recorder);
    take.yard.drift = 0.01f;
    run_take(&take, 1);
    assert_non_null(pawl_sync_check_fault(check));
    pawl_sync_check_destroy(check);
    run_take(&take, 1);
    assert_int_equal(take.yard.court->step, 2);
    end_take(&take);
}

int recording_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_declared_write_before_every_step_is_replayed_and_costs_what_it_changes),
        cmocka_unit_test(such_writes_are_replayed_in_a_game_that_has_gained_a_table),
        cmocka_unit_test(a_correction_after_a_write_replaces_the_steps_that_it_runs_again),
        cmocka_unit_test(a_restore_before_every_step_costs_what_it_changes),
        cmocka_unit_test(a_write_that_no_playback_could_load_is_named_when_the_replay_is_written),
        cmocka_unit_test(seeking_plays_through_a_keyframe_that_cannot_be_loaded),
        cmocka_unit_test(
            an_input_that_its_description_forbids_is_taken_as_the_nearest_that_it_allows),
        cmocka_unit_test(tuning_that_could_not_be_read_is_refused_at_the_start),
        cmocka_unit_test(a_replay_can_carry_a_level_of_the_largest_size),
        cmocka_unit_test(a_day_of_play_is_recorded_whole),
        cmocka_unit_test(the_keyframes_of_a_large_world_cost_a_bounded_share_of_each_step),
        cmocka_unit_test(a_recorder_given_the_game_s_own_stepper_goes_through_its_sync_check),
    };
    return cmocka_run_group_tests_name("recording", tests, NULL, NULL);
}
