/* Inputs, time and stalls. */
#include "groups.h"

static const PawlLinkRoute slow_route = {.round_trip = 0.2};

/* A host and two joiners who have played for two seconds. */
static Party *three_playing(const PawlLinkRoute *route)
{
    Party *party = party_host(3, (PawlSessionDesc){.players_to_start = 3});
    party_join(party, route, (PawlSessionDesc){0});
    party_join(party, route, (PawlSessionDesc){0});
    while (party->host->status->step < 120) {
        party_frame(party);
    }
    return party;
}

static void stop_shouting(Party *party)
{
    for (size_t i = 0; i < party->count; i++) {
        party->members[i].shouts_no_more = true;
    }
    party_run(party, 2);
}

static double lead_of(const Member *member)
{
    return (double)member->status->step - member->party->host->status->step;
}

TEST(every_press_counts_once_and_is_heard_once_on_a_bad_link)
{
    Party *party = three_playing(&bad_route);
    party_run(party, 20);
    stop_shouting(party);
    for (const Member *member = party->members; member < party->members + 3; member++) {
        assert_true(member->shouts > 20);
        assert_true(member->status->rollbacks > 100);
        assert_int_equal(skater_of(member)->shouts, member->shouts);
        assert_int_equal(member->shouts_cancelled, 0);
        for (const Member *other = party->members; other < party->members + 3; other++) {
            assert_int_equal(other->shouts_heard[seat_of(member)], member->shouts);
        }
    }
    party_end_in_agreement(party);
}

TEST(a_held_input_is_guessed_and_needs_no_rollback)
{
    Party *party = three_playing(&slow_route);
    for (size_t i = 0; i < 3; i++) {
        party->members[i].is_scripted = true;
        party->members[i].input = (RinkInput){.stick.x = 1};
    }
    party_run(party, 1);
    uint64_t rollbacks = party->members[1].status->rollbacks;
    party_run(party, 2);
    assert_int_equal(party->members[1].status->rollbacks, rollbacks);
    party_end_in_agreement(party);
}

TEST(a_wrongly_guessed_event_is_cancelled_within_a_round_trip)
{
    Party *party = party_host(2, (PawlSessionDesc){.players_to_start = 2});
    Member *joiner = party_join(party, &slow_route, (PawlSessionDesc){0});
    party->host->is_scripted = joiner->is_scripted = true;
    joiner->input.stick.x = 1;
    while (!joiner->rink.state || joiner->rink.skaters[1].steps_pushing < 118) {
        party_frame(party);
    }
    joiner->input.stick.x = 0;
    party_run(party, slow_route.round_trip);
    assert_int_equal(party->host->others_cancelled, 1);
    party_end_in_agreement(party);
}

TEST(input_delay_that_covers_the_link_spares_the_others_every_rollback)
{
    const PawlLinkRoute route = {.round_trip = 0.06};
    Party *party = party_host(2, (PawlSessionDesc){.players_to_start = 2, .input_delay = 5});
    Member *joiner = party_join(party, &route, (PawlSessionDesc){.input_delay = 5});
    party_run(party, 3);
    uint64_t rollbacks = party->host->status->rollbacks + joiner->status->rollbacks;
    party_run(party, 3);
    assert_int_equal(party->host->status->rollbacks + joiner->status->rollbacks, rollbacks);
    stop_shouting(party);
    assert_int_equal(skater_of(joiner)->shouts, joiner->shouts);
    party_end_in_agreement(party);
}

TEST(an_input_counts_after_its_delay)
{
    Party *party = party_host(2, (PawlSessionDesc){.input_delay = 3});
    party->host->is_scripted = true;
    party_run(party, 1);
    party->host->input.shout = true;
    party_run(party, 3 / 60.0);
    assert_int_equal(skater_of(party->host)->shouts, 0);
    party_frame(party);
    assert_int_equal(skater_of(party->host)->shouts, 1);
    party_destroy(party);
}

TEST(joiners_keep_the_host_s_time_though_their_clocks_drift)
{
    Party *party = three_playing(&bad_route);
    party->members[1].drift = 0.02;
    party->members[2].drift = -0.02;
    party_run(party, 3);
    uint32_t jumps = party->members[1].jumps + party->members[2].jumps;
    for (int second = 0; second < 20; second++) {
        party_run(party, 1);
        assert_near(lead_of(&party->members[1]), 0, 4);
        assert_near(lead_of(&party->members[2]), 0, 4);
    }
    assert_int_equal(party->members[1].jumps + party->members[2].jumps, jumps);
    party_end_in_agreement(party);
}

TEST(everyone_is_told_each_player_s_ping)
{
    Party *party = three_playing(&slow_route);
    party_run(party, 2);
    const Member *first = &party->members[1];
    assert_near(first->status->ping, 200, 35);
    assert_near(party->members[2].status->seats[seat_of(first)].ping, 200, 35);
    assert_int_equal(first->status->seats[seat_of(party->host)].ping, 0);
    party_end_in_agreement(party);
}

TEST(a_ping_is_the_link_s_and_not_the_time_between_slow_frames)
{
    Party *party = three_playing(&(PawlLinkRoute){.round_trip = 0.09});
    party->host->frames_a_turn = 5;
    party->members[1].frames_a_turn = 6;
    party_run(party, 5);
    double sum = 0;
    for (int frame = 0; frame < 300; frame++) {
        party_frame(party);
        sum += party->members[1].status->ping;
    }
    assert_near(sum / 300, 90, 20);
    party_end_in_agreement(party);
}

TEST(the_host_sets_the_rate_of_steps)
{
    Party *party = party_host(2, (PawlSessionDesc){.steps_per_second = 20});
    Member *joiner = party_join(party, NULL, (PawlSessionDesc){0});
    party_run(party, 5);
    assert_near(joiner->status->step, 100, 2);
    party_end_in_agreement(party);
}

TEST(peers_that_draw_five_frames_a_second_lose_no_input)
{
    Party *party = three_playing(&(PawlLinkRoute){.round_trip = 0.02});
    party->host->frames_a_turn = 11;
    party->members[1].frames_a_turn = 12;
    party_run(party, 20);
    stop_shouting(party);
    assert_int_equal(party->host->status->stand_ins, 0);
    assert_int_equal(skater_of(&party->members[1])->shouts, party->members[1].shouts);
    party_end_in_agreement(party);
}

TEST(a_frozen_peer_holds_nobody_up_and_catches_up)
{
    Party *party = three_playing(&bad_route);
    Member *frozen = &party->members[1];
    const Member *healthy = &party->members[2];
    uint32_t start = party->host->status->step;
    frozen->frozen_until = party->time + 5;
    party_run(party, 4.5);
    assert_int_equal(party->host->status->step, start + 270);
    assert_near(lead_of(healthy), 0, 4);
    assert_true(healthy->status->seats[seat_of(frozen)].trouble);
    assert_false(healthy->status->seats[seat_of(healthy)].trouble);

    party_run(party, 2);
    assert_near(lead_of(frozen), 0, 6);
    uint64_t stand_ins = party->host->status->stand_ins;
    party_run(party, 3);
    assert_int_equal(party->host->status->stand_ins, stand_ins);
    assert_int_equal(healthy->status->waits, 0);
    assert_false(healthy->status->seats[seat_of(frozen)].trouble);
    party_end_in_agreement(party);
}

TEST(a_stand_in_repeats_no_press_and_soon_lets_go)
{
    Party *party = three_playing(NULL);
    Member *frozen = &party->members[1];
    frozen->is_scripted = true;
    frozen->input = (RinkInput){.stick.x = 1, .shout = true};
    party_frame(party);
    frozen->frozen_until = party->time + 5;
    uint32_t pushed = frozen->rink.skaters[seat_of(frozen)].steps_pushing;
    party_run(party, 4);
    assert_int_equal(skater_of(frozen)->shouts, frozen->shouts);
    assert_int_equal(skater_of(frozen)->steps_pushing, pushed + 30);
    party_end_in_agreement(party);
}

TEST(steps_that_are_skipped_bring_no_flood_of_events)
{
    Party *party = three_playing(NULL);
    Member *frozen = &party->members[1];
    party->host->is_scripted = true;
    party_run(party, 0.5);
    uint32_t heard = frozen->shouts_heard[0];
    frozen->frozen_until = party->time + 3;
    for (int i = 0; i < 20; i++) {
        party->host->input.shout = true;
        party_run(party, 0.1);
    }
    party_run(party, 2);
    assert_int_equal(frozen->rink.skaters[0].shouts, party->host->shouts);
    assert_int_equal(frozen->shouts_heard[0], heard);
    party_end_in_agreement(party);
}

TEST(a_peer_suspended_past_the_inputs_kept_gets_a_new_state)
{
    Party *party = party_host(2, (PawlSessionDesc){.timeout = 100});
    Member *joiner = party_join(party, &(PawlLinkRoute){.stream = true}, (PawlSessionDesc){0});
    party_run(party, 1);
    joiner->frozen_until = party->time + 60;
    party_run(party, 62);
    assert_int_equal(joiner->status->phase, PAWL_SESSION_PLAYING);
    assert_near(lead_of(joiner), 0, 3);
    party_end_in_agreement(party);
}

TEST(a_correction_that_arrives_while_stalled_is_applied_before_the_next_step)
{
    Party *party = three_playing(&slow_route);
    Member *stalled = &party->members[1];
    party->host->is_scripted = true;
    stalled->is_deaf = true;
    party_run(party, 0.2);
    party->host->input.shout = true;
    while (!stalled->status->waits) {
        party_frame(party);
    }
    uint32_t step = stalled->status->step;
    assert_int_equal(stalled->rink.skaters[0].shouts, party->host->shouts - 1);

    stalled->is_deaf = false;
    pawl_link_set_time(party->link, party->time + 0.1);
    pawl_session_update(stalled->session, 1000 + party->time);
    assert_int_equal(stalled->status->step, step);
    assert_true(stalled->status->corrected_steps > 30);
    assert_int_equal(stalled->rink.skaters[0].shouts, party->host->shouts);
    party_end_in_agreement(party);
}

TEST(a_step_is_hashed_after_the_rollback_that_confirms_it)
{
    Party *party = party_host(2, (PawlSessionDesc){.players_to_start = 2});
    Member *joiner = party_join(party, &slow_route, (PawlSessionDesc){0});
    party->host->is_scripted = joiner->is_scripted = true;
    party_run(party, 2);
    uint32_t pressed_at = joiner->status->step;
    joiner->input.shout = true;
    party_run(party, 1);

    Rink offline;
    assert_true(rink_open(&offline, 2, NULL, 0, NULL, NULL));
    for (uint32_t step = 0; step < pressed_at + 10; step++) {
        RinkInput inputs[] = {{.occupant = 1}, {.occupant = 2, .shout = step == pressed_at}};
        pawl_stepper_step(&offline.stepper, inputs);
        uint64_t hash = 0;
        assert_true(pawl_session_hash(party->host->session, step + 1, &hash));
        assert_int_equal(hash, pawl_state_hash(offline.state));
    }
    assert_int_equal(party->host->status->rollbacks, 1);
    rink_close(&offline);
    party_end_in_agreement(party);
}

TEST(a_step_that_rests_on_guesses_has_no_hash)
{
    Party *party = three_playing(&slow_route);
    uint64_t hash = 0;
    assert_true(party->host->status->confirmed < party->host->status->step);
    assert_false(pawl_session_hash(party->host->session, party->host->status->step, &hash));
    party_end_in_agreement(party);
}

TEST(a_joiner_whose_link_drops_out_says_so_and_recovers)
{
    Party *party = three_playing(&bad_route);
    Member *cut_off = &party->members[1];
    pawl_link_interrupt(&cut_off->transport, 4);
    party_run(party, 3);
    assert_true(cut_off->status->trouble);
    party_run(party, 6);
    assert_false(cut_off->status->trouble);
    assert_near(lead_of(cut_off), 0, 4);
    assert_int_equal(party->members[2].status->waits, 0);
    party_end_in_agreement(party);
}

TEST(a_joiner_whose_inputs_are_lost_is_corrected_to_the_host_s_stand_ins)
{
    Party *party = three_playing(&slow_route);
    Member *mute = &party->members[1];
    mute->is_mute = true;
    party_run(party, 2);
    mute->is_mute = false;
    party_run(party, 2);
    assert_true(mute->status->stand_ins > 0);
    assert_int_equal(party->members[2].status->stand_ins, 0);
    party_end_in_agreement(party);
}

TEST(after_the_host_is_suspended_everyone_goes_on_from_where_it_stopped)
{
    Party *party = three_playing(&bad_route);
    party->host->frozen_until = party->time + 20;
    party_run(party, 25);
    assert_in_range(party->host->status->step, 120 + 300, 120 + 340);
    assert_near(lead_of(&party->members[1]), 0, 4);
    assert_near(lead_of(&party->members[2]), 0, 4);
    party_end_in_agreement(party);
}

TEST(an_input_outside_its_description_is_mended_before_anyone_runs_it)
{
    Party *party = three_playing(NULL);
    party->members[1].is_scripted = true;
    party->members[1].input = (RinkInput){.stick = {.x = 5, .y = NAN}, .padding = {1}};
    party_run(party, 1);
    assert_int_equal(party->members[1].status->phase, PAWL_SESSION_PLAYING);
    assert_near(skater_of(&party->members[1])->velocity.x, 0.2, 0.01);
    party_end_in_agreement(party);
}

TEST(play_allocates_nothing)
{
    CountingAllocator counter;
    counting_allocator_init(&counter);
    Party *party = party_create(2, 1);
    party->allocator = &counter.allocator;
    PawlSessionDesc desc = {0};
    member_start(party_prepare(party, NULL, &desc), &desc);
    party_join(party, &bad_route, (PawlSessionDesc){0});
    party_run(party, 3);
    size_t requests = counter.requests;
    party_run(party, 5);
    assert_int_equal(counter.requests, requests);
    party_end_in_agreement(party);
    assert_int_equal(counter.live, 0);
}

int play_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_press_counts_once_and_is_heard_once_on_a_bad_link),
        cmocka_unit_test(a_held_input_is_guessed_and_needs_no_rollback),
        cmocka_unit_test(a_wrongly_guessed_event_is_cancelled_within_a_round_trip),
        cmocka_unit_test(input_delay_that_covers_the_link_spares_the_others_every_rollback),
        cmocka_unit_test(an_input_counts_after_its_delay),
        cmocka_unit_test(joiners_keep_the_host_s_time_though_their_clocks_drift),
        cmocka_unit_test(everyone_is_told_each_player_s_ping),
        cmocka_unit_test(a_ping_is_the_link_s_and_not_the_time_between_slow_frames),
        cmocka_unit_test(the_host_sets_the_rate_of_steps),
        cmocka_unit_test(peers_that_draw_five_frames_a_second_lose_no_input),
        cmocka_unit_test(a_frozen_peer_holds_nobody_up_and_catches_up),
        cmocka_unit_test(a_stand_in_repeats_no_press_and_soon_lets_go),
        cmocka_unit_test(steps_that_are_skipped_bring_no_flood_of_events),
        cmocka_unit_test(a_peer_suspended_past_the_inputs_kept_gets_a_new_state),
        cmocka_unit_test(a_correction_that_arrives_while_stalled_is_applied_before_the_next_step),
        cmocka_unit_test(a_step_is_hashed_after_the_rollback_that_confirms_it),
        cmocka_unit_test(a_step_that_rests_on_guesses_has_no_hash),
        cmocka_unit_test(a_joiner_whose_link_drops_out_says_so_and_recovers),
        cmocka_unit_test(a_joiner_whose_inputs_are_lost_is_corrected_to_the_host_s_stand_ins),
        cmocka_unit_test(after_the_host_is_suspended_everyone_goes_on_from_where_it_stopped),
        cmocka_unit_test(an_input_outside_its_description_is_mended_before_anyone_runs_it),
        cmocka_unit_test(play_allocates_nothing),
    };
    return cmocka_run_group_tests_name("play", tests, NULL, NULL);
}
