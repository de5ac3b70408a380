/* A recording that is streamed to a file outlives its program. */
#include "systems.h"
#include "take.h"

static TestPath start_stream(Take *take)
{
    TestPath path = scratch_path("streamed.replay");
    start_take(take, 1);
    assert_true(pawl_recorder_stream(take->recorder, path.text, NULL));
    return path;
}

/* Returns how many steps the file holds. */
static uint32_t verified_steps(TestPath path)
{
    Showing showing;
    show_replay(&showing, pawl_replay_read(path.text, NULL, NULL));
    assert_true(pawl_playback_verify(showing.playback));
    assert_int_equal(showing.status->hash, pawl_replay_info(showing.replay)->hash);
    uint32_t steps = showing.status->step;
    end_showing(&showing);
    return steps;
}

/* That is all that a program which is killed can lose. */
TEST(the_file_is_never_more_than_half_a_second_behind)
{
    Take take;
    TestPath path = start_stream(&take);
    run_take(&take, 2003);
    assert_in_range(verified_steps(path), 2003 - 30, 2003);
    end_take(&take);
}

TEST(a_flush_adds_only_the_new_steps_to_the_same_file)
{
    Take take;
    TestPath path = start_stream(&take);
    run_take(&take, 5001);
    assert_true(pawl_recorder_flush(take.recorder, NULL));
    PawlFileInfo before = pawl_file_info(path.text);
    run_take(&take, 4);
    assert_true(pawl_recorder_flush(take.recorder, NULL));
    assert_int_equal(pawl_file_info(path.text).number, before.number);
    assert_in_range(pawl_file_info(path.text).size - before.size, 1, 300);
    assert_int_equal(verified_steps(path), 5005);
    end_take(&take);
}

TEST(a_file_that_is_torn_at_any_byte_plays_up_to_the_tear)
{
    Take take;
    TestPath path = start_stream(&take);
    size_t size = (size_t)pawl_file_info(path.text).size;
    for (int flushes = 0; flushes < 4; flushes++) {
        run_take(&take, 5);
        assert_true(pawl_recorder_flush(take.recorder, NULL));
    }
    PawlBuffer bytes = {0};
    assert_true(pawl_file_read(path.text, &bytes, NULL));
    uint32_t steps = 0;
    for (size_t whole = size; size <= bytes.size; size++) {
        Showing showing;
        show_replay(&showing, pawl_replay_parse(bytes.data, size, NULL, NULL));
        const PawlReplayInfo *info = pawl_replay_info(showing.replay);
        assert_true(info->unfinished);
        assert_true(pawl_playback_verify(showing.playback));
        assert_in_range(info->steps, steps, steps + 5);
        whole = info->steps > steps ? size : whole;
        assert_int_equal(info->dropped_bytes, size - whole);
        steps = info->steps;
        end_showing(&showing);
    }
    assert_int_equal(steps, 20);
    pawl_buffer_free(&bytes);
    end_take(&take);
}

TEST(the_stream_goes_on_after_the_file_is_written_whole)
{
    Take take;
    TestPath path = start_stream(&take);
    run_take(&take, 30);
    assert_true(pawl_recorder_write(take.recorder, path.text, NULL));
    run_take(&take, 30);
    assert_true(pawl_recorder_flush(take.recorder, NULL));
    assert_int_equal(verified_steps(path), 60);
    end_take(&take);
}

TEST(a_file_written_whole_at_the_end_stays_finished)
{
    Take take;
    TestPath path = start_stream(&take);
    run_take(&take, 30);
    assert_true(pawl_recorder_write(take.recorder, path.text, NULL));
    end_take(&take);
    PawlReplay *replay = pawl_replay_read(path.text, NULL, NULL);
    assert_false(pawl_replay_info(replay)->unfinished);
    pawl_replay_destroy(replay);
}

TEST(a_full_disk_is_reported_and_loses_nothing_once_there_is_room)
{
    Take take;
    TestPath path = start_stream(&take);
    limit_file_size(pawl_file_info(path.text).size + 20);
    run_take(&take, 600);
    PawlError error;
    bool flushed = pawl_recorder_flush(take.recorder, &error);
    lift_file_size_limit();
    assert_false(flushed);
    assert_int_equal(error.cause, PAWL_CAUSE_SYSTEM);
    assert_true(pawl_recorder_flush(take.recorder, NULL));
    assert_int_equal(verified_steps(path), 600);
    end_take(&take);
}

TEST(a_pipe_is_left_for_the_final_write)
{
    TestPath path = scratch_path("pipe.replay");
    make_pipe(path.text);
    Take take;
    start_take(&take, 1);
    assert_true(pawl_recorder_stream(take.recorder, path.text, NULL)); /* opening it would block */
    run_take(&take, 600);
    assert_true(pawl_recorder_flush(take.recorder, NULL));
    end_take(&take);
}

int stream_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_file_is_never_more_than_half_a_second_behind),
        cmocka_unit_test(a_flush_adds_only_the_new_steps_to_the_same_file),
        cmocka_unit_test(a_file_that_is_torn_at_any_byte_plays_up_to_the_tear),
        cmocka_unit_test(the_stream_goes_on_after_the_file_is_written_whole),
        cmocka_unit_test(a_file_written_whole_at_the_end_stays_finished),
        cmocka_unit_test(a_full_disk_is_reported_and_loses_nothing_once_there_is_room),
        cmocka_unit_test(a_pipe_is_left_for_the_final_write),
    };
    return cmocka_run_group_tests_name("stream", tests, NULL, NULL);
}
