#include "groups.h"

#include "session/protocol.h"

/* The first joiner's game goes wrong at step 300. */
static Party *plant_desync(const PawlLinkRoute *route)
{
    Party *party = party_host(3, (PawlSessionDesc){.players_to_start = 3});
    Member *faulty = party_join(party, route, (PawlSessionDesc){.names = {"Ada"}});
    party_join(party, route, (PawlSessionDesc){0});
    party_run(party, 3);
    faulty->rink.nudge_at = 300;
    while (!faulty->status->desyncs && party->time < 10) {
        party_frame(party);
    }
    return party;
}

static void expect_healed(Party *party)
{
    party_run(party, 3);
    uint32_t desyncs = party->host->status->desyncs;
    uint64_t disagreed = party->disagreed;
    uint64_t compared = party->compared;
    party_run(party, 3);
    assert_int_equal(party->host->status->desyncs, desyncs);
    assert_int_equal(party->disagreed, disagreed);
    assert_near((double)(party->compared - compared), 2 * 180, 20);
    party_destroy(party);
}

TEST(a_planted_desync_is_named_at_both_ends_and_healed)
{
    Party *party = plant_desync(&bad_route);
    const Member *faulty = &party->members[1];
    party_run(party, 2);
    assert_true(party->disagreed > 0);
    assert_int_equal(faulty->status->desyncs, 1);
    assert_in_range(faulty->status->desync.step, 300, 315);
    const PawlDifference *difference = &faulty->status->desync.difference;
    assert_string_equal(difference->field, "skater[1].position.y");
    assert_near(strtod(difference->b, NULL) - strtod(difference->a, NULL), 0.25, 1e-3);
    assert_int_equal(party->host->status->desyncs, 1);
    assert_string_equal(party->host->status->desync.difference.field, difference->field);
    assert_contains(party->host->log, "Ada was healed of a desync at step 3");
    assert_int_equal(party->members[2].status->desyncs, 0);
    expect_healed(party);
}

TEST(healing_loses_no_input)
{
    Party *party = plant_desync(&bad_route);
    Member *faulty = &party->members[1];
    party_run(party, 3);
    faulty->shouts_no_more = true;
    party_run(party, 1);
    assert_int_equal(party->host->status->stand_ins, 0);
    assert_int_equal(skater_of(faulty)->shouts, faulty->shouts);
    expect_healed(party);
}

TEST(the_replay_of_a_desync_shows_a_sound_game_the_step_and_field)
{
    Party *party = plant_desync(&bad_route);
    const Member *faulty = &party->members[1];
    assert_null(pawl_session_desync_replay(party->members[2].session));
    PawlBuffer bytes = {0};
    assert_true(pawl_recorder_encode(pawl_session_desync_replay(faulty->session), &bytes, NULL));
    PawlReplay *replay = pawl_replay_parse(bytes.data, bytes.size, NULL, NULL);
    Rink sound;
    assert_true(rink_open(&sound, 3, NULL, 0, NULL, NULL));
    PawlPlayback *playback = pawl_playback_create(replay, &sound.stepper, NULL);
    uint32_t start = sound.arena->step;
    assert_false(pawl_playback_verify(playback));
    const PawlDivergence *divergence = &pawl_playback_status(playback)->divergence;
    assert_int_equal(start + divergence->step, 300);
    assert_string_equal(divergence->difference.field, "skater[1].position.y");
    pawl_playback_destroy(playback);
    rink_close(&sound);
    pawl_replay_destroy(replay);
    pawl_buffer_free(&bytes);
    expect_healed(party);
}

TEST(the_replay_of_a_desync_is_offered_for_one_update)
{
    Party *party = plant_desync(&bad_route);
    party_frame(party);
    assert_null(pawl_session_desync_replay(party->members[1].session));
    expect_healed(party);
}

TEST(a_desync_is_named_though_the_host_no_longer_has_its_step)
{
    Party *party = plant_desync(&(PawlLinkRoute){.round_trip = 0.1});
    party->members[1].rink.nudge_at = 0;
    party_run(party, 0.2);
    party->members[1].rink.nudge_at = party->members[1].status->step + 5;
    party_run(party, 2);
    assert_int_equal(party->members[1].status->desyncs, 2);
    assert_string_equal(party->members[1].status->desync.difference.field, "skater[1].position.y");
    expect_healed(party);
}

TEST(a_game_that_keeps_going_wrong_costs_the_host_one_state_a_second)
{
    Party *party = plant_desync(NULL);
    for (int frame = 0; frame < 600; frame++) {
        party->members[1].rink.nudge_at = party->members[1].status->confirmed + 2;
        party_frame(party);
    }
    assert_in_range(party->host->status->desyncs, 5, 12);
    expect_healed(party);
}

TEST(a_joiner_that_does_not_play_yet_cannot_ask_for_more_states)
{
    Party *party = party_host(2, (PawlSessionDesc){0});
    Member *joiner = party_join(party, NULL, (PawlSessionDesc){0});
    joiner->is_mute = true;
    party_run(party, 0.5);
    const uint8_t message[] = {MESSAGE_DESYNC, 1, 0, 0};
    joiner->transport.send(joiner->transport.user, 1, message, sizeof message, true);
    party_run(party, 0.2);
    assert_string_equal(joiner->status->error.message, "a message is malformed");
    party_destroy(party);
}

TEST(a_host_that_loads_another_state_takes_everyone_with_it)
{
    Party *party = party_host(3, (PawlSessionDesc){0});
    party_join(party, &bad_route, (PawlSessionDesc){0});
    party_join(party, &bad_route, (PawlSessionDesc){0});
    party_run(party, 3);
    Rink saved;
    assert_true(rink_open(&saved, 3, NULL, 0, NULL, NULL));
    saved.arena->trophies = 9;
    assert_true(pawl_state_load(party->host->rink.state, saved.state, NULL));
    rink_close(&saved);
    party_run(party, 3);
    assert_int_equal(party->members[2].rink.arena->trophies, 9);
    expect_healed(party);
}

int desync_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_planted_desync_is_named_at_both_ends_and_healed),
        cmocka_unit_test(healing_loses_no_input),
        cmocka_unit_test(the_replay_of_a_desync_shows_a_sound_game_the_step_and_field),
        cmocka_unit_test(the_replay_of_a_desync_is_offered_for_one_update),
        cmocka_unit_test(a_desync_is_named_though_the_host_no_longer_has_its_step),
        cmocka_unit_test(a_game_that_keeps_going_wrong_costs_the_host_one_state_a_second),
        cmocka_unit_test(a_joiner_that_does_not_play_yet_cannot_ask_for_more_states),
        cmocka_unit_test(a_host_that_loads_another_state_takes_everyone_with_it),
    };
    return cmocka_run_group_tests_name("desync", tests, NULL, NULL);
}
