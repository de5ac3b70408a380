#include "take.h"

void start_take(Take *take, uint64_t seed)
{
    open_yard(&take->yard, seed);
    take->recorder = pawl_recorder_create(
        &take->yard.stepper, &(PawlRecorderDesc){.seed = seed, .keyframe_interval = 50}, NULL);
    take->stepper = pawl_recorder_stepper(take->recorder);
}

void run_take(Take *take, uint32_t steps)
{
    yard_run(&take->yard, &take->stepper, steps);
}

void end_take(Take *take)
{
    pawl_recorder_destroy(take->recorder);
    yard_close(&take->yard);
}

void show_replay(Showing *showing, PawlReplay *replay)
{
    assert_non_null(replay);
    showing->replay = replay;
    open_yard(&showing->yard, 99);
    showing->playback = pawl_playback_create(replay, &showing->yard.stepper, NULL);
    assert_non_null(showing->playback);
    showing->status = pawl_playback_status(showing->playback);
}

void show(Showing *showing, Take *take)
{
    yard_close(&take->yard);
    PawlBuffer bytes = {0};
    assert_true(pawl_recorder_encode(take->recorder, &bytes, NULL));
    pawl_recorder_destroy(take->recorder);
    show_replay(showing, pawl_replay_parse(bytes.data, bytes.size, NULL, NULL));
    pawl_buffer_free(&bytes);
}

void end_showing(Showing *showing)
{
    pawl_playback_destroy(showing->playback);
    pawl_replay_destroy(showing->replay);
    yard_close(&showing->yard);
}

void assert_verifies(Take *take, uint32_t steps, uint64_t hash)
{
    Showing showing;
    show(&showing, take);
    assert_true(pawl_playback_verify(showing.playback));
    assert_int_equal(showing.status->step, steps);
    assert_int_equal(showing.status->hash, hash);
    assert_int_equal(pawl_replay_info(showing.replay)->hash, hash);
    end_showing(&showing);
}
