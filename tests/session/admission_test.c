/* Codes, refusals, and peers that break the protocol. */
#include "groups.h"

#include "session/protocol.h"

#include <string.h>

/* Empty if it is admitted. Valid until the next call. */
static const char *refusal_of(Party *party, const char *address, PawlSessionDesc desc)
{
    static PawlError error;
    Member *member = party_join(party, &(PawlLinkRoute){.address = address}, desc);
    party_run(party, 3 / 60.0);
    error = member->status->error;
    if (error.cause) {
        member_leave(member);
    }
    return error.message;
}

static const PawlSessionDesc wrong_guess = {.code = "7KQ2-M10E"};
static const PawlSessionDesc right_guess = {.spectate = true};

TEST(a_code_is_the_same_however_it_is_typed)
{
    Party *party = party_host(2, (PawlSessionDesc){0});
    assert_string_equal(refusal_of(party, NULL, (PawlSessionDesc){.code = " 7kq2 mlod\n"}), "");
    party_destroy(party);
}

TEST(a_code_spells_40_bits)
{
    assert_string_equal(pawl_join_code(0).text, "0000-0000");
    assert_string_equal(pawl_join_code((UINT64_C(1) << 40) - 1).text, "ZZZZ-ZZZZ");
    for (int bit = 0; bit < 40; bit++) {
        assert_string_not_equal(pawl_join_code(UINT64_C(1) << bit).text, "0000-0000");
    }
}

TEST(nobody_hosts_without_a_code)
{
    Party *party = party_create(2, 1);
    PawlSessionDesc desc = {.code = " - "};
    party_prepare(party, NULL, &desc);
    PawlError error;
    assert_null(pawl_session_host(&desc, &error));
    assert_string_equal(error.message, "a session needs a join code");
    party_destroy(party);
}

TEST(a_wrong_code_gets_a_refusal_and_nothing_else_and_costs_no_memory)
{
    CountingAllocator counter;
    counting_allocator_init(&counter);
    Party *party = party_create(2, 1);
    PawlSessionDesc desc = {0};
    party->allocator = &counter.allocator;
    member_start(party_prepare(party, NULL, &desc), &desc);
    party->allocator = NULL;
    size_t requests = counter.requests;
    PawlSessionDesc stranger = {.code = "7KQ2-M10", .game = "chess"};
    assert_string_equal(refusal_of(party, NULL, stranger), "the join code is wrong");
    assert_int_equal(party->host->status->messages_sent, 1);
    assert_int_equal(counter.requests, requests);
    party_destroy(party);
}

TEST(an_address_gets_five_guesses_and_then_one_in_ten_seconds)
{
    Party *party = party_host(2, (PawlSessionDesc){0});
    for (int i = 0; i < 5; i++) {
        assert_contains(refusal_of(party, "far", wrong_guess), "is wrong");
    }
    assert_contains(refusal_of(party, "far", wrong_guess), "too many wrong join codes");
    assert_contains(refusal_of(party, "far", right_guess), "too many wrong join codes");
    assert_string_equal(refusal_of(party, "near", right_guess), "");
    party_run(party, 10);
    assert_contains(refusal_of(party, "far", wrong_guess), "is wrong");
    assert_contains(refusal_of(party, "far", wrong_guess), "too many wrong join codes");
    party_destroy(party);
}

TEST(many_addresses_together_get_one_guess_a_second)
{
    Party *party = party_host(2, (PawlSessionDesc){0});
    int tried = 0;
    while (party->time < 20) {
        tried += strstr(refusal_of(party, NULL, wrong_guess), "is wrong") != NULL;
    }
    assert_in_range(tried, 38, 40);
    party_destroy(party);
}

TEST(another_game_or_version_is_refused_by_name)
{
    Party *party = party_host(2, (PawlSessionDesc){0});
    assert_string_equal(refusal_of(party, NULL, (PawlSessionDesc){.game = "chess"}),
                        "the host plays the game \"rink\", and the joiner \"chess\"");
    assert_string_equal(refusal_of(party, NULL, (PawlSessionDesc){.version = 2}),
                        "the host has version 1 of \"rink\", and the joiner version 2");
    assert_string_equal(refusal_of(party, NULL, (PawlSessionDesc){.engine_version = 3}),
                        "the host has version 0 of the engine, and the joiner version 3");
    party_destroy(party);
}

TEST(a_full_game_is_refused)
{
    Party *party = party_host(2, (PawlSessionDesc){0});
    assert_string_equal(refusal_of(party, NULL, (PawlSessionDesc){.local_players = 2}),
                        "the game is full: 1 of its 2 seats are free");
    for (int i = 0; i < PAWL_MAX_SPECTATORS; i++) {
        assert_string_equal(refusal_of(party, NULL, right_guess), "");
    }
    assert_contains(refusal_of(party, NULL, right_guess), "it has 8 spectators");
    party_destroy(party);
}

static PawlTransport connect_bare(Party *party, const char *address)
{
    PawlTransport bare;
    assert_true(pawl_link_connect(party->link, &(PawlLinkRoute){.address = address}, &bare, NULL));
    return bare;
}

/* The text of the last message, if the connection has ended. Valid until the next call. */
static const char *farewell_to(const PawlTransport *bare)
{
    static char text[256];
    text[0] = '\0';
    PawlTransportEvent event = {0};
    while (bare->poll(bare->user, &event) && event.type != PAWL_PEER_DISCONNECTED) {
        if (event.type == PAWL_PEER_MESSAGE) {
            pawl_format(text, sizeof text, "%s", (const char *)event.data + 2);
        }
    }
    return event.type == PAWL_PEER_DISCONNECTED ? text : "";
}

TEST(a_later_protocol_is_refused_by_number)
{
    Party *party = party_host(2, (PawlSessionDesc){0});
    PawlTransport bare = connect_bare(party, NULL);
    bare.send(bare.user, 1, "\1PAWL\7anything", 14, true);
    party_frame(party);
    assert_string_equal(farewell_to(&bare),
                        "the host has version 1 of the protocol, and the joiner version 7");
    party_destroy(party);
}

TEST(a_stranger_that_says_nothing_is_dropped)
{
    Party *party = party_host(2, (PawlSessionDesc){0});
    PawlTransport bare = connect_bare(party, NULL);
    party_run(party, 4.9);
    assert_int_equal(party->host->status->bytes_sent, 0);
    party_run(party, 0.2);
    assert_string_equal(farewell_to(&bare), "no join code came in time");
    party_destroy(party);
}

TEST(a_crowd_of_strangers_from_one_address_keeps_no_other_out)
{
    Party *party = party_host(2, (PawlSessionDesc){0});
    Member *joiner = party_join(party, &(PawlLinkRoute){.round_trip = 0.2}, (PawlSessionDesc){0});
    party_run(party, 0.15);
    PawlTransport first = connect_bare(party, "crowd");
    party_frame(party);
    for (int i = 0; i < 200; i++) {
        connect_bare(party, "crowd");
    }
    party_run(party, 2);
    assert_contains(farewell_to(&first), "too many are trying to join");
    assert_int_equal(joiner->status->phase, PAWL_SESSION_PLAYING);
    party_destroy(party);
}

TEST(names_stay_text)
{
    Party *party = party_host(4, (PawlSessionDesc){0});
    PawlSessionDesc desc = {
        .local_players = 3,
        .names = {"a\x1B[2J\n%s<b>", "\xFF\xC0\x80\xE2\x80\xAE\xE2\x80\xAC.", "éééééééééééééééééé"},
    };
    assert_string_equal(refusal_of(party, NULL, desc), "");
    assert_string_equal(party->host->status->seats[1].name, "a?[2J?%s<b>");
    assert_string_equal(party->host->status->seats[2].name, "?????.");
    assert_string_equal(party->host->status->seats[3].name, "ééééééééééééééé");
    party_destroy(party);
}

/* Sends, from the joiner in seat 1 of a game that waits at step 0, one input for `seat`. */
static Party *send_input(uint8_t seat, const uint8_t *bits, size_t size)
{
    Party *party = party_host(3, (PawlSessionDesc){.players_to_start = 3});
    Member *joiner = party_join(party, NULL, (PawlSessionDesc){0});
    party_run(party, 0.5);
    uint8_t message[32] = {MESSAGE_INPUTS, 1, [10] = seat, 0, 1};
    memcpy(message + 13, bits, size);
    joiner->transport.send(joiner->transport.user, 1, message, 13 + size, false);
    party_run(party, 0.1);
    return party;
}

/* From the lowest bit: the same occupant; the row differs, not in its stick, but in its turn, which
 * is not zero and differs in its last byte alone. */
static const uint8_t turn_of_a_half[] = {0x1A, 0x7F, 0};
static const uint8_t turn_of_two[] = {0x1A, 0x81, 0};

TEST(a_joiner_may_send_its_own_inputs)
{
    Party *party = send_input(1, turn_of_a_half, sizeof turn_of_a_half);
    assert_int_equal(party->members[1].status->phase, PAWL_SESSION_WAITING);
    party_destroy(party);
}

TEST(a_joiner_that_sends_another_s_inputs_is_dropped)
{
    Party *party = send_input(0, turn_of_a_half, sizeof turn_of_a_half);
    assert_string_equal(party->members[1].status->error.message,
                        "inputs came for seat 0, which is another player's");
    party_destroy(party);
}

TEST(a_joiner_that_sends_an_input_out_of_range_is_dropped)
{
    Party *party = send_input(1, turn_of_two, sizeof turn_of_two);
    assert_contains(party->members[1].status->error.message, "turn: 2 is out of range");
    party_destroy(party);
}

TEST(a_joiner_cannot_forge_its_occupant)
{
    Party *party = party_host(2, (PawlSessionDesc){0});
    Member *joiner = party_join(party, NULL, (PawlSessionDesc){0});
    joiner->input.occupant = 99;
    party_run(party, 1);
    assert_int_equal(skater_of(joiner)->occupant, 2);
    party_end_in_agreement(party);
}

int admission_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_code_is_the_same_however_it_is_typed),
        cmocka_unit_test(a_code_spells_40_bits),
        cmocka_unit_test(nobody_hosts_without_a_code),
        cmocka_unit_test(a_wrong_code_gets_a_refusal_and_nothing_else_and_costs_no_memory),
        cmocka_unit_test(an_address_gets_five_guesses_and_then_one_in_ten_seconds),
        cmocka_unit_test(many_addresses_together_get_one_guess_a_second),
        cmocka_unit_test(another_game_or_version_is_refused_by_name),
        cmocka_unit_test(a_full_game_is_refused),
        cmocka_unit_test(a_later_protocol_is_refused_by_number),
        cmocka_unit_test(a_stranger_that_says_nothing_is_dropped),
        cmocka_unit_test(a_crowd_of_strangers_from_one_address_keeps_no_other_out),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(a_joiner_may_send_its_own_inputs),
        cmocka_unit_test(a_joiner_that_sends_another_s_inputs_is_dropped),
        cmocka_unit_test(a_joiner_that_sends_an_input_out_of_range_is_dropped),
        cmocka_unit_test(a_joiner_cannot_forge_its_occupant),
    };
    return cmocka_run_group_tests_name("admission", tests, NULL, NULL);
}
