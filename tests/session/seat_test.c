/* Joining, leaving and coming back; bots and spectators. */
#include "groups.h"

static Member *join_as(Party *party, const PawlLinkRoute *route, const char *name)
{
    Member *member = party_join(party, route, (PawlSessionDesc){.names = {name}});
    party_run(party, 2);
    return member;
}

TEST(step_0_waits_for_the_players_asked_for_and_has_them_all)
{
    Party *party = party_host(4, (PawlSessionDesc){.players_to_start = 3});
    Member *first = join_as(party, &bad_route, "Ada");
    party_run(party, 40);
    assert_int_equal(party->host->status->phase, PAWL_SESSION_WAITING);
    assert_int_equal(first->status->phase, PAWL_SESSION_WAITING);
    party_join(party, NULL, (PawlSessionDesc){0});
    while (!party->host->status->step) {
        party_frame(party);
    }
    assert_int_equal(party->host->rink.skaters[1].arrivals, 1);
    assert_int_equal(party->host->rink.skaters[2].arrivals, 1);
    assert_int_equal(party->host->rink.skaters[3].arrivals, 0);
    party_end_in_agreement(party);
}

TEST(a_player_joins_a_game_in_progress_and_everyone_is_told)
{
    Party *party = party_host(4, (PawlSessionDesc){.names = {"Host"}});
    Member *first = join_as(party, NULL, NULL);
    party_run(party, 60);
    Member *late = join_as(party, &bad_route, "Zoë");
    assert_int_equal(late->status->phase, PAWL_SESSION_PLAYING);
    assert_int_equal(seat_of(late), 2);
    assert_int_equal(first->rink.skaters[2].arrivals, 1);
    assert_string_equal(late->status->seats[0].name, "Host");
    assert_string_equal(late->status->seats[1].name, "Player 2");
    assert_false(late->status->seats[3].taken);
    assert_string_equal(first->log, "Zoë joined\n");
    party_end_in_agreement(party);
}

TEST(a_player_who_leaves_while_fully_caught_up_frees_the_seat_and_stalls_nobody)
{
    Party *party = party_host(3, (PawlSessionDesc){0});
    Member *stayer = join_as(party, NULL, "Ada");
    Member *leaver = party_join(party, NULL, (PawlSessionDesc){.names = {"Bo"}, .input_delay = 8});
    party_run(party, 2);
    leaver->shouts_no_more = true;
    party_run(party, 0.5);
    uint32_t shouts = leaver->shouts;
    member_leave(leaver);
    party_run(party, 0.25);
    assert_int_equal(stayer->rink.skaters[2].occupant, 0);
    assert_int_equal(stayer->rink.skaters[2].shouts, shouts);
    assert_false(stayer->status->seats[2].taken);
    assert_contains(stayer->log, "Bo left");
    assert_in_range(stayer->status->confirmed, stayer->status->step - 4, stayer->status->step);
    party_end_in_agreement(party);
}

TEST(a_leaver_s_last_inputs_count_for_all_though_they_had_reached_only_some)
{
    Party *party = party_host(4, (PawlSessionDesc){0});
    Member *told = join_as(party, NULL, "Ada");
    Member *untold = join_as(party, NULL, "Bo");
    Member *leaver = join_as(party, NULL, "Cy");
    leaver->is_scripted = untold->is_deaf = true;
    leaver->input.shout = true;
    party_run(party, 0.1);
    uint32_t shouts = leaver->shouts;
    leaver->is_mute = leaver->input.shout = true; /* and this one reaches nobody */
    party_run(party, 0.1);
    pawl_link_break(&leaver->transport);
    party_run(party, 0.2);
    assert_int_equal(told->rink.skaters[3].shouts, shouts);
    assert_int_equal(untold->rink.skaters[3].shouts, shouts - 1);
    untold->is_deaf = false;
    party_run(party, 0.2);
    assert_int_equal(untold->rink.skaters[3].shouts, shouts);
    assert_int_equal(untold->rink.skaters[3].occupant, 0);
    assert_contains(leaver->status->error.message, "the connection to the host was lost");
    party_end_in_agreement(party);
}

TEST(a_player_who_comes_back_gets_the_same_seat_and_number)
{
    Party *party = party_host(4, (PawlSessionDesc){0});
    Member *ada = join_as(party, NULL, "Ada");
    uint32_t occupant = skater_of(ada)->occupant;
    member_leave(ada);
    party_run(party, 1);
    assert_int_equal(seat_of(join_as(party, NULL, "Bo")), 2);
    ada = join_as(party, NULL, "Ada");
    assert_int_equal(seat_of(ada), 1);
    assert_int_equal(skater_of(ada)->occupant, occupant);
    party_end_in_agreement(party);
}

TEST(a_seat_that_changes_hands_has_another_number)
{
    Party *party = party_host(2, (PawlSessionDesc){0});
    Member *ada = join_as(party, NULL, "Ada");
    uint32_t occupant = skater_of(ada)->occupant;
    member_leave(ada);
    Member *bo = join_as(party, NULL, "Bo");
    assert_int_not_equal(skater_of(bo)->occupant, occupant);
    assert_int_not_equal(skater_of(bo)->occupant, 0);
    party_end_in_agreement(party);
}

TEST(a_player_can_come_back_to_a_full_game_before_the_old_connection_times_out)
{
    Party *party = party_host(2, (PawlSessionDesc){0});
    Member *old = join_as(party, NULL, "Ada");
    assert_int_equal(join_as(party, NULL, "Ada")->status->phase, PAWL_SESSION_CLOSED);
    pawl_link_interrupt(&old->transport, 1000);
    party_run(party, 3);
    assert_int_equal(join_as(party, NULL, "Ada")->status->phase, PAWL_SESSION_PLAYING);
    party_end_in_agreement(party);
}

TEST(a_namesake_does_not_displace_a_player_who_is_slow_to_load)
{
    Party *party = party_host(3, (PawlSessionDesc){0});
    Member *slow = party_join(party, NULL, (PawlSessionDesc){.names = {"Ada"}});
    party_frame(party);
    slow->frozen_until = party->time + 4;
    party_run(party, 3);
    join_as(party, NULL, "Ada");
    assert_int_equal(slow->status->phase, PAWL_SESSION_PLAYING);
    party_end_in_agreement(party);
}

TEST(silence_ends_a_connection_at_both_ends)
{
    Party *party = party_host(2, (PawlSessionDesc){0});
    Member *joiner = join_as(party, NULL, "Ada");
    pawl_link_interrupt(&joiner->transport, 1000);
    party_run(party, 29);
    assert_true(party->host->status->seats[1].taken);
    party_run(party, 2);
    assert_false(party->host->status->seats[1].taken);
    assert_string_equal(joiner->status->error.message, "the host has not answered for 30 seconds");
    party_destroy(party);
}

TEST(joiners_are_told_when_the_host_leaves_or_removes_them)
{
    Party *party = party_host(3, (PawlSessionDesc){0});
    Member *removed = join_as(party, &bad_route, "Ada");
    Member *other = join_as(party, &bad_route, "Bo");
    pawl_session_remove(party->host->session, seat_of(removed));
    member_leave(party->host);
    party_run(party, 2);
    assert_string_equal(removed->status->error.message, "the host removed you from the game");
    assert_string_equal(other->status->error.message, "the host has ended the game");
    assert_false(pawl_session_update(other->session, 2000));
    party_destroy(party);
}

TEST(several_players_share_a_machine)
{
    Party *party = party_host(5, (PawlSessionDesc){.local_players = 2});
    Member *trio = party_join(party, &bad_route,
                              (PawlSessionDesc){.local_players = 3, .names = {"A", "B", "C"}});
    party_run(party, 5);
    trio->shouts_no_more = true;
    party_run(party, 1);
    assert_int_equal(trio->status->local_count, 3);
    assert_int_equal(trio->status->local_seats[2], 4);
    assert_string_equal(party->host->status->seats[4].name, "C");
    assert_true(party->host->rink.skaters[4].shouts > 0);
    party_end_in_agreement(party);
}

TEST(the_host_plays_for_its_bots_until_a_player_needs_the_seat)
{
    Party *party = party_host(3, (PawlSessionDesc){0});
    PawlSession *host = party->host->session;
    assert_int_equal(pawl_session_add_bot(host, "Rusty"), 1);
    assert_int_equal(pawl_session_add_bot(host, NULL), 2);
    assert_int_equal(pawl_session_add_bot(host, NULL), -1);
    party_run(party, 3);
    assert_int_equal(party->host->rink.skaters[2].shouts, party->host->shouts);
    assert_int_equal(party->host->status->local_count, 1);

    Member *joiner = join_as(party, NULL, "Ada");
    assert_int_equal(skater_of(joiner)->arrivals, 2);
    assert_true(joiner->status->seats[2].bot);
    assert_string_equal(joiner->status->seats[2].name, "Bot 3");
    assert_int_equal(pawl_session_add_bot(joiner->session, NULL), -1);
    pawl_session_remove(host, 2);
    party_run(party, 0.5);
    assert_int_equal(joiner->rink.skaters[2].occupant, 0);
    party_end_in_agreement(party);
}

TEST(spectators_follow_a_game_whose_host_only_watches)
{
    Party *party = party_host(2, (PawlSessionDesc){.spectate = true});
    Member *player = join_as(party, &bad_route, "Ada");
    Member *watcher = party_join(party, &bad_route, (PawlSessionDesc){.spectate = true});
    party_run(party, 5);
    player->shouts_no_more = true;
    party_run(party, 1);
    assert_int_equal(watcher->status->local_count, 0);
    assert_int_equal(player->status->spectators, 1);
    assert_int_equal(watcher->rink.skaters[0].shouts, skater_of(player)->shouts);
    assert_int_equal(watcher->rink.skaters[1].arrivals, 0);
    party_end_in_agreement(party);
}

int seat_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(step_0_waits_for_the_players_asked_for_and_has_them_all),
        cmocka_unit_test(a_player_joins_a_game_in_progress_and_everyone_is_told),
        cmocka_unit_test(
            a_player_who_leaves_while_fully_caught_up_frees_the_seat_and_stalls_nobody),
        cmocka_unit_test(a_leaver_s_last_inputs_count_for_all_though_they_had_reached_only_some),
        cmocka_unit_test(a_player_who_comes_back_gets_the_same_seat_and_number),
        cmocka_unit_test(a_seat_that_changes_hands_has_another_number),
        cmocka_unit_test(a_player_can_come_back_to_a_full_game_before_the_old_connection_times_out),
        cmocka_unit_test(a_namesake_does_not_displace_a_player_who_is_slow_to_load),
        cmocka_unit_test(silence_ends_a_connection_at_both_ends),
        cmocka_unit_test(joiners_are_told_when_the_host_leaves_or_removes_them),
        cmocka_unit_test(several_players_share_a_machine),
        cmocka_unit_test(the_host_plays_for_its_bots_until_a_player_needs_the_seat),
        cmocka_unit_test(spectators_follow_a_game_whose_host_only_watches),
    };
    return cmocka_run_group_tests_name("seat", tests, NULL, NULL);
}
