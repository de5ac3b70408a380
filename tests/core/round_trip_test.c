/* Whatever the writers of saves, deltas and replays accept, their readers accept and give back. */
#include "take.h"

#include <jansson.h>
#include <string.h>

static json_t *random_text(PawlRandom *random)
{
    static const char *const pieces[] = {"a",       "\"", "\\",           "\n",   "\x01", "ầ",
                                         "\\u0000", "😀",  "\xED\xA0\x80", "\xFF", ""};
    PawlBuffer text = {0};
    pawl_buffer_append(&text, "", 0);
    for (uint32_t left = pawl_random_below(random, 3); left; left--) {
        const char *piece = pieces[pawl_random_below(random, PAWL_COUNT(pieces))];
        pawl_buffer_append(&text, piece, piece[0] ? strlen(piece) : 1);
    }
    json_t *string = json_stringn_nocheck(text.data, text.size);
    pawl_buffer_free(&text);
    return string;
}

static json_t *random_value(PawlRandom *random, int depth);

static json_t *random_object(PawlRandom *random, int depth)
{
    json_t *object = json_object();
    for (uint32_t left = pawl_random_below(random, 4); left; left--) {
        json_t *key = random_text(random);
        json_object_set_new_nocheck(object, json_string_value(key), random_value(random, depth));
        json_decref(key);
    }
    return object;
}

static json_t *random_value(PawlRandom *random, int depth)
{
    uint64_t bits = pawl_random_next(random);
    double number = 0;
    memcpy(&number, &bits, sizeof number);
    switch (pawl_random_below(random, depth ? 6 : 4)) {
    case 0:
        return json_integer((json_int_t)bits);
    case 1:
        return json_real(number);
    case 2:
        return random_text(random);
    case 3:
        return bits & 1 ? json_null() : json_true();
    case 4:
        return json_pack("[o*]", random_value(random, depth - 1));
    default:
        return random_object(random, depth - 1);
    }
}

/* A valid state or, half the time, one with a byte of noise that may have spoilt it. */
static PawlState *random_state(PawlRandom *random)
{
    PawlState *state = sample_state(pawl_random_next(random));
    const PawlTable *table = pawl_state_table(state, 2 * pawl_random_below(random, 2));
    uint32_t at = pawl_random_below(random, table->count * table->row_size);
    if (pawl_random_below(random, 2)) {
        ((uint8_t *)table->rows)[at] = (uint8_t)pawl_random_next(random);
    }
    return state;
}

TEST(a_save_that_is_written_is_read_back_whole)
{
    PawlRandom random = {1};
    PawlState *loaded = sample_state(0);
    int accepted = 0;
    for (int trial = 0; trial < 300; trial++) {
        PawlState *state = random_state(&random);
        json_t *name = random_text(&random);
        json_t *extra = random_object(&random, 3);
        const PawlSaveDesc desc = {.content_name = json_string_value(name), .extra = extra};
        PawlBuffer text = {0};
        if (pawl_save_encode(state, &desc, &text, NULL)) {
            accepted++;
            PawlSave *save = pawl_save_parse(text.data, text.size, NULL, NULL);
            assert_non_null(save);
            assert_true(json_equal(pawl_save_extra(save, NULL).value, extra));
            assert_true(pawl_save_restore(save, loaded, NULL));
            assert_same_state(loaded, state);
            pawl_save_destroy(save);
        }
        pawl_buffer_free(&text);
        json_decref(extra);
        json_decref(name);
        pawl_state_destroy(state);
    }
    assert_in_range(accepted, 100, 250);
    pawl_state_destroy(loaded);
}

/* Checking would make encoding many times slower, so a spoilt state is refused on arrival. */
TEST(a_delta_gives_back_every_state_that_passes_the_checks)
{
    PawlRandom random = {2};
    int accepted = 0;
    for (int trial = 0; trial < 500; trial++) {
        PawlState *base = random_state(&random);
        PawlState *target = random_state(&random);
        PawlBuffer delta = {0};
        assert_true(pawl_delta_encode(base, target, &delta, NULL));
        bool applied = pawl_delta_apply(base, base, delta.data, delta.size, NULL);
        assert_int_equal(applied, pawl_state_check(target, target, NULL));
        if (applied) {
            accepted++;
            assert_same_state(base, target);
        }
        pawl_buffer_free(&delta);
        pawl_state_destroy(target);
        pawl_state_destroy(base);
    }
    assert_in_range(accepted, 300, 490);
}

enum { MOST_STEPS = 700, DEPTH = 40 };

/* A recorded game, and what its replay must show. */
typedef struct Session {
    Take take;
    PawlRandom random;
    PawlRollback *ring;
    PawlState *saved;
    PawlStepper plain;
    uint32_t steps;
    uint32_t recorded_as[MOST_STEPS + 1]; /* for each of the ring's steps, `steps` before it ran */
    uint64_t hashes[MOST_STEPS + 1];
} Session;

static void step_and_note(void *user, const void *inputs, bool again)
{
    Session *session = user;
    session->plain.step(session->plain.user, inputs, again);
    session->hashes[++session->steps] = pawl_state_hash(session->take.yard.state);
}

/* Now and then any bits at all. */
static Kicks random_kicks(PawlRandom *random)
{
    Kicks kicks = yard_kicks(pawl_random_below(random, 1000));
    if (pawl_random_below(random, 10) == 0) {
        memcpy(&kicks.player[1], &(uint64_t){pawl_random_next(random)}, sizeof(Kick));
    }
    return kicks;
}

/* It goes no further back than the last jump, whose undoing would shorten the replay too. */
static void correct(Session *session, uint64_t oldest)
{
    uint64_t now = pawl_rollback_now(session->ring);
    uint64_t ring_oldest = pawl_rollback_oldest(session->ring);
    oldest = oldest > ring_oldest ? oldest : ring_oldest;
    if (oldest < now) {
        uint64_t step = oldest + pawl_random_below(&session->random, (uint32_t)(now - oldest));
        Kick kick = {.turn = pawl_random_between(&session->random, 0.2f, 1)};
        session->steps = session->recorded_as[step];
        assert_true(pawl_rollback_correct(session->ring, step, 0, &kick, NULL));
    }
}

static void play_session(Session *session, uint32_t steps)
{
    PawlState *live = session->take.yard.state;
    for (uint64_t last_jump = 0; session->steps < steps;) {
        uint32_t choice = pawl_random_below(&session->random, 60);
        if (choice < 10) {
            correct(session, last_jump);
        } else if (choice < 15) {
            session->take.yard.court->wind = pawl_random_between(&session->random, -1, 1);
            pawl_state_declare_write(live);
        } else if (choice < 20) {
            assert_true(pawl_recorder_flush(session->take.recorder, NULL));
        } else if (choice == 20) {
            pawl_state_copy(session->saved, live);
        } else if (choice == 21) {
            pawl_state_copy(live, session->saved);
        } else if (choice == 22) {
            pawl_rollback_rewind(session->ring, pawl_random_below(&session->random, DEPTH));
            last_jump = pawl_rollback_now(session->ring);
        }
        session->recorded_as[pawl_rollback_now(session->ring)] = session->steps;
        Kicks kicks = random_kicks(&session->random);
        pawl_rollback_step(session->ring, &kicks);
    }
}

static void assert_shows(Session *session, PawlReplay *replay, const json_t *tuning)
{
    Showing showing;
    show_replay(&showing, replay);
    assert_true(json_equal(pawl_replay_tuning(replay, NULL).value, tuning));
    while (pawl_playback_step(showing.playback)) {
        assert_int_equal(showing.status->hash, session->hashes[showing.status->step]);
    }
    assert_int_equal(showing.status->step, session->steps);
    assert_false(showing.status->divergence.found);
    for (int seeks = 0; seeks < 5; seeks++) {
        uint32_t step = pawl_random_below(&session->random, session->steps + 1);
        assert_true(pawl_playback_seek(showing.playback, step));
        assert_int_equal(showing.status->hash, session->hashes[step]);
    }
    end_showing(&showing);
}

/* Returns whether the recorder accepted its random tuning. */
static bool try_session(uint64_t seed)
{
    Session session = {.random = pawl_random_seed(seed, 0)};
    Take *take = &session.take;
    open_yard(&take->yard, seed);
    session.hashes[0] = pawl_state_hash(take->yard.state);
    PawlStepper noted = session.plain = take->yard.stepper;
    noted.step = step_and_note;
    noted.user = &session;
    json_t *tuning = random_object(&session.random, 2);
    const PawlRecorderDesc desc = {.tuning = tuning,
                                   .keyframe_interval = pawl_random_below(&session.random, 70)};
    take->recorder = pawl_recorder_create(&noted, &desc, NULL);
    bool accepted = take->recorder != NULL;
    if (accepted) {
        TestPath path = scratch_path("session.replay");
        assert_true(pawl_recorder_stream(take->recorder, path.text, NULL));
        take->stepper = pawl_recorder_stepper(take->recorder);
        session.ring = pawl_rollback_create(&take->stepper, DEPTH, NULL);
        session.saved = pawl_state_clone(take->yard.state, NULL);
        play_session(&session, pawl_random_below(&session.random, MOST_STEPS));
        assert_true(pawl_recorder_flush(take->recorder, NULL));
        assert_shows(&session, pawl_replay_read(path.text, NULL, NULL), tuning);
        assert_true(pawl_recorder_write(take->recorder, path.text, NULL));
        assert_shows(&session, pawl_replay_read(path.text, NULL, NULL), tuning);
    }
    json_decref(tuning);
    pawl_state_destroy(session.saved);
    pawl_rollback_destroy(session.ring);
    end_take(take);
    return accepted;
}

TEST(a_replay_streamed_or_whole_shows_a_game_of_corrections_rewinds_loads_and_writes)
{
    int accepted = 0;
    for (uint64_t seed = 0; seed < 50; seed++) {
        accepted += try_session(seed);
    }
    assert_in_range(accepted, 20, 49);
}

int round_trip_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_that_is_written_is_read_back_whole),
        cmocka_unit_test(a_delta_gives_back_every_state_that_passes_the_checks),
        cmocka_unit_test(
            a_replay_streamed_or_whole_shows_a_game_of_corrections_rewinds_loads_and_writes),
    };
    return cmocka_run_group_tests_name("round_trip", tests, NULL, NULL);
}
