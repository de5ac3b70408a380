/* Content, changes of world, the end of a match, and recording it. */
#include "groups.h"

#include <string.h>

static void change_world(Party *party, const char *content, uint32_t trophies)
{
    Rink *rink = &party->host->rink;
    rink_close(rink);
    assert_true(rink_open(rink, party->seats, content, strlen(content), NULL, NULL));
    rink->arena->trophies = trophies;
    PawlSessionWorld world = {
        .stepper = rink->stepper, .content = content, .content_size = strlen(content)};
    assert_true(pawl_session_change_world(party->host->session, &world, NULL));
}

TEST(everyone_starts_the_next_world_together_from_the_host_s_state)
{
    Party *party = party_host(3, (PawlSessionDesc){0});
    Member *far = party_join(party, &bad_route, (PawlSessionDesc){0});
    party_join(party, NULL, (PawlSessionDesc){0});
    party_run(party, 4);
    uint32_t occupant = skater_of(far)->occupant;
    change_world(party, "the pond", 7);
    while (!party->host->status->step) {
        party_frame(party);
    }
    assert_int_equal(far->status->worlds, 2);
    assert_int_equal(far->rink.arena->trophies, 7);
    assert_int_equal(skater_of(far)->occupant, occupant);
    party_end_in_agreement(party);
}

TEST(a_world_can_change_again_while_joiners_are_getting_it)
{
    Party *party = party_host(3, (PawlSessionDesc){0});
    Member *joiner = party_join(party, &bad_route, (PawlSessionDesc){0});
    for (uint32_t frames = 0; frames < 40; frames++) {
        char content[16];
        pawl_format(content, sizeof content, "pond %u", frames);
        party_run(party, frames / 60.0);
        change_world(party, content, frames);
    }
    party_run(party, 3);
    assert_int_equal(joiner->rink.arena->trophies, 39);
    party_end_in_agreement(party);
}

TEST(a_joiner_that_slept_through_several_worlds_builds_one_an_update)
{
    Party *party = party_host(2, (PawlSessionDesc){0});
    Member *joiner = party_join(party, NULL, (PawlSessionDesc){0});
    party_run(party, 1);
    joiner->frozen_until = party->time + 2;
    for (uint32_t trophies = 1; trophies <= 5; trophies++) {
        change_world(party, "the pond", trophies);
        party_run(party, 0.2);
    }
    while (joiner->status->worlds == 1) {
        party_frame(party);
    }
    assert_int_equal(joiner->status->worlds, 2);
    party_run(party, 1);
    assert_int_equal(joiner->rink.arena->trophies, 5);
    party_end_in_agreement(party);
}

TEST(a_player_who_is_slow_to_load_is_waited_for_only_so_long)
{
    Party *party = party_host(3, (PawlSessionDesc){0});
    Member *slow = party_join(party, NULL, (PawlSessionDesc){0});
    Member *quick = party_join(party, NULL, (PawlSessionDesc){0});
    party_run(party, 1);
    slow->frozen_until = party->time + 12;
    change_world(party, "the pond", 1);
    party_run(party, 4);
    assert_int_equal(quick->status->phase, PAWL_SESSION_WAITING);
    assert_true(quick->status->seats[seat_of(slow)].loading);
    party_run(party, 3);
    assert_near(quick->status->confirmed, 120, 6);
    party_run(party, 6);
    assert_int_equal(slow->status->phase, PAWL_SESSION_PLAYING);
    assert_int_equal(skater_of(slow)->arrivals, 1);
    party_end_in_agreement(party);
}

TEST(a_world_with_other_seats_or_too_much_content_is_refused_and_the_old_one_goes_on)
{
    Party *party = party_host(2, (PawlSessionDesc){0});
    party_join(party, NULL, (PawlSessionDesc){0});
    Rink other;
    assert_true(rink_open(&other, 3, NULL, 0, NULL, NULL));
    PawlSessionWorld world = {.stepper = other.stepper};
    PawlError error;
    assert_false(pawl_session_change_world(party->host->session, &world, &error));
    assert_string_equal(error.message, "the new world has 3 seats, and the session 2");
    world.content_size = PAWL_MAX_SESSION_CONTENT + 1;
    assert_false(pawl_session_change_world(party->host->session, &world, &error));
    assert_contains(error.message, "limit of 32 MiB");
    rink_close(&other);
    party_end_in_agreement(party);
}

TEST(large_content_arrives_whole_and_waits_for_a_joiner_that_does_not_read)
{
    enum { SIZE = 2 << 20 };
    uint64_t *content = pawl_alloc(NULL, 1, SIZE);
    PawlRandom random = {1};
    for (size_t i = 0; i < SIZE / sizeof *content; i++) {
        content[i] = pawl_random_next(&random);
    }
    Party *party =
        party_host(2, (PawlSessionDesc){.world = {.content = content, .content_size = SIZE}});
    pawl_free(NULL, content);
    Member *joiner = party_join(party, NULL, (PawlSessionDesc){0});
    party_frame(party);
    joiner->frozen_until = party->time + 3;
    party_run(party, 2.9);
    assert_in_range(party->host->status->bytes_sent, 1000, PAWL_MAX_RELIABLE_BACKLOG);
    party_run(party, 0.2);
    assert_int_equal(joiner->status->phase, PAWL_SESSION_LOADING);
    assert_near(joiner->status->load_progress, 0.5, 0.45);
    party_end_in_agreement(party);
}

TEST(a_joiner_that_cannot_build_the_world_says_why_but_not_to_the_host)
{
    Party *party = party_host(2, (PawlSessionDesc){0});
    Member *joiner = party_join(party, NULL, (PawlSessionDesc){0});
    joiner->load_fault = "no kind \x1B[2J in ~/secret";
    party_run(party, 0.5);
    assert_string_equal(joiner->status->error.message, "no kind ?[2J in ~/secret");
    assert_contains(party->host->log, "Player 2 gave up: it could not get the world");
    assert_false(party->host->status->seats[1].taken);
    party_destroy(party);
}

static Member *join_with_own_rink(Party *party, const char *content)
{
    PawlSessionDesc desc = {0};
    Member *joiner = party_prepare(party, NULL, &desc);
    assert_true(rink_open(&joiner->rink, 2, content, strlen(content), NULL, NULL));
    desc.load = NULL;
    desc.world.stepper = joiner->rink.stepper;
    member_start(joiner, &desc);
    party_run(party, 0.5);
    return joiner;
}

TEST(a_joiner_may_bring_its_own_world_if_it_is_the_host_s)
{
    Party *party = party_host(2, (PawlSessionDesc){0});
    assert_string_equal(join_with_own_rink(party, "another pond")->status->error.message,
                        "the host's game differs from this one in its content");
    assert_int_equal(join_with_own_rink(party, "")->status->phase, PAWL_SESSION_PLAYING);
    party_end_in_agreement(party);
}

TEST(a_state_that_a_save_could_not_hold_is_refused_by_field)
{
    Party *party = party_host(2, (PawlSessionDesc){0});
    party->host->rink.arena->trophies = 101;
    Member *joiner = party_join(party, NULL, (PawlSessionDesc){0});
    party_run(party, 0.5);
    assert_contains(joiner->status->error.message, "arena[0].trophies: 101 is out of range");
    assert_int_equal(joiner->rink.arena->trophies, 0);
    party_destroy(party);
}

TEST(a_match_finishes_on_one_hash_that_the_host_s_recording_reaches_too)
{
    Party *party = party_create(4, 1);
    PawlSessionDesc desc = {.world.last_step = 600};
    Member *host = party_prepare(party, NULL, &desc);
    PawlRecorder *recorder =
        pawl_recorder_create(&desc.world.stepper, &(PawlRecorderDesc){0}, NULL);
    desc.world.stepper = pawl_recorder_stepper(recorder);
    member_start(host, &desc);
    Member *joiner = party_join(party, &bad_route, (PawlSessionDesc){.input_delay = 2});
    Member *leaver = party_join(party, &bad_route, (PawlSessionDesc){0});
    party_run(party, 5);
    member_leave(leaver);
    party_run(party, 7);
    assert_int_equal(host->status->phase, PAWL_SESSION_FINISHED);
    assert_int_equal(joiner->status->phase, PAWL_SESSION_FINISHED);
    uint64_t hash = 0;
    assert_true(pawl_session_hash(joiner->session, 600, &hash));
    assert_int_equal(pawl_state_hash(joiner->rink.state), hash);

    PawlBuffer bytes = {0};
    assert_true(pawl_recorder_encode(recorder, &bytes, NULL));
    PawlReplay *replay = pawl_replay_parse(bytes.data, bytes.size, NULL, NULL);
    assert_int_equal(pawl_replay_info(replay)->steps, 600);
    assert_int_equal(pawl_replay_info(replay)->hash, hash);
    PawlPlayback *playback = pawl_playback_create(replay, &joiner->rink.stepper, NULL);
    assert_true(pawl_playback_verify(playback));
    pawl_playback_destroy(playback);
    pawl_replay_destroy(replay);
    pawl_buffer_free(&bytes);
    party_destroy(party);
    pawl_recorder_destroy(recorder);
}

TEST(a_frozen_joiner_does_not_keep_a_match_from_finishing)
{
    Party *party = party_host(2, (PawlSessionDesc){.world.last_step = 120});
    Member *joiner = party_join(party, NULL, (PawlSessionDesc){0});
    party_run(party, 1);
    joiner->frozen_until = 1000;
    party_run(party, 7);
    assert_int_equal(party->host->status->phase, PAWL_SESSION_FINISHED);
    party_destroy(party);
}

/* Returns whether the request that was to fail was made. */
static bool play_with_one_refusal(size_t fail_at)
{
    CountingAllocator counter;
    counting_allocator_init(&counter);
    Party *party = party_create(2, 1);
    party->allocator = &counter.allocator;
    PawlSessionDesc descs[] = {{.world = {.content = "pond", .content_size = 4}}, {.user = NULL}};
    Member *host = party_prepare(party, NULL, &descs[0]);
    Member *joiner = party_prepare(party, NULL, &descs[1]);
    counter.fail_at = counter.requests + fail_at;
    PawlError error = {.cause = PAWL_CAUSE_MEMORY};
    host->session = pawl_session_host(&descs[0], &error);
    joiner->session = pawl_session_join(&descs[1], &error);
    assert_int_equal(error.cause, PAWL_CAUSE_MEMORY);
    if (host->session && joiner->session) {
        host->status = pawl_session_status(host->session);
        joiner->status = pawl_session_status(joiner->session);
        party_run(party, 0.1);
        joiner->rink.nudge_at = 9;
        party_run(party, 0.2);
        if (joiner->status->phase != PAWL_SESSION_PLAYING) {
            assert_contains(joiner->status->error.message, "memory");
        }
    }
    party_destroy(party);
    assert_int_equal(counter.live, 0);
    return counter.requests >= counter.fail_at;
}

TEST(a_refused_allocation_is_reported_and_leaks_nothing)
{
    size_t fail_at = 1;
    while (play_with_one_refusal(fail_at)) {
        fail_at++;
    }
    assert_true(fail_at > 100);
}

int world_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everyone_starts_the_next_world_together_from_the_host_s_state),
        cmocka_unit_test(a_world_can_change_again_while_joiners_are_getting_it),
        cmocka_unit_test(a_joiner_that_slept_through_several_worlds_builds_one_an_update),
        cmocka_unit_test(a_player_who_is_slow_to_load_is_waited_for_only_so_long),
        cmocka_unit_test(
            a_world_with_other_seats_or_too_much_content_is_refused_and_the_old_one_goes_on),
        cmocka_unit_test(large_content_arrives_whole_and_waits_for_a_joiner_that_does_not_read),
        cmocka_unit_test(a_joiner_that_cannot_build_the_world_says_why_but_not_to_the_host),
        cmocka_unit_test(a_joiner_may_bring_its_own_world_if_it_is_the_host_s),
        cmocka_unit_test(a_state_that_a_save_could_not_hold_is_refused_by_field),
        cmocka_unit_test(a_match_finishes_on_one_hash_that_the_host_s_recording_reaches_too),
        cmocka_unit_test(a_frozen_joiner_does_not_keep_a_match_from_finishing),
        cmocka_unit_test(a_refused_allocation_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests_name("world", tests, NULL, NULL);
}
