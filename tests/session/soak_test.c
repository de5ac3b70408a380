/* Long games on the bad route, in which one joiner after another freezes, loses its link, leaves or
 * is dropped, and comes back. */
#include "groups.h"

#include <inttypes.h>

typedef struct Soak {
    uint64_t waits_of_the_healthy, inputs_lost_by_the_healthy;
    uint64_t compared, rollbacks;
    int mishaps;
} Soak;

static Member *join(Party *party, size_t number)
{
    char name[16];
    pawl_format(name, sizeof name, "Skater %zu", number);
    PawlSessionDesc desc = {.names = {name}, .input_delay = (uint32_t)number % 3};
    Member *member = party_join(party, &bad_route, desc);
    member->drift = (number % 2 ? 1 : -1) * 0.001;
    return member;
}

/* It is over within ten seconds. */
static void suffer_mishap(Party *party, Member *victim, int kind)
{
    if (kind == 0) {
        victim->frozen_until = party->time + 5;
    } else if (kind == 1) {
        pawl_link_interrupt(&victim->transport, 3);
    } else {
        if (kind == 2) {
            pawl_link_break(&victim->transport);
        }
        member_leave(victim);
        party_run(party, 2);
        join(party, (size_t)(victim - party->members));
    }
}

static void count_troubles(const Party *party, const Member *victim, uint64_t *waits,
                           uint64_t *lost)
{
    for (const Member *member = party->members + 1; member < party->members + party->count;
         member++) {
        *waits += member == victim ? 0 : member->status->waits;
        *lost += member == victim ? 0 : member->status->stand_ins;
    }
}

static void play_round(Party *party, Member *victim, double seconds, Soak *soak)
{
    uint64_t waits = 0;
    uint64_t lost = 0;
    count_troubles(party, victim, &waits, &lost);
    double end = party->time + seconds;
    suffer_mishap(party, victim, soak->mishaps++ % 4);
    party_run(party, end - party->time);
    count_troubles(party, victim, &soak->waits_of_the_healthy, &soak->inputs_lost_by_the_healthy);
    soak->waits_of_the_healthy -= waits;
    soak->inputs_lost_by_the_healthy -= lost;
    for (const Member *member = party->members; member < party->members + party->count; member++) {
        assert_int_equal(member->status->phase, PAWL_SESSION_PLAYING);
        assert_near(member->status->step, party->host->status->step, 5);
    }
}

static Soak soak(uint32_t players, uint64_t seed, int rounds, double seconds_a_round)
{
    Party *party = party_create(players, seed);
    PawlSessionDesc desc = {0};
    member_start(party_prepare(party, NULL, &desc), &desc);
    for (size_t i = 1; i < players; i++) {
        join(party, i);
    }
    party_run(party, 5);
    Soak soak = {0};
    PawlRandom random = {seed};
    for (int round = 0; round < rounds; round++) {
        play_round(party, &party->members[1 + pawl_random_below(&random, players - 1)],
                   seconds_a_round, &soak);
    }
    assert_int_equal(party->host->status->step, party->frame - 1);
    assert_int_equal(party->disagreed, 0);
    assert_int_equal(party->host->status->desyncs, 0);
    assert_true(party->compared > 0.8 * party->frame * (players - 1));
    assert_int_equal(soak.waits_of_the_healthy, 0);
    assert_int_equal(soak.inputs_lost_by_the_healthy, 0);
    soak.compared = party->compared;
    soak.rollbacks = party->host->status->rollbacks;
    party_destroy(party);
    return soak;
}

TEST(two_to_four_players_agree_through_every_mishap)
{
    for (uint32_t seed = 1; seed <= 3; seed++) {
        soak(1 + seed, seed, 4, 12);
    }
}

TEST(eight_players_agree_through_every_mishap)
{
    soak(8, 4, 4, 12);
}

int soak_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_to_four_players_agree_through_every_mishap),
        cmocka_unit_test(eight_players_agree_through_every_mishap),
    };
    return cmocka_run_group_tests_name("soak", tests, NULL, NULL);
}

TEST(four_players_agree_for_an_hour)
{
    Soak hour = soak(4, 5, 120, 30);
    print_message("%d mishaps, %" PRIu64 " rollbacks on the host, %" PRIu64 " hashes compared\n",
                  hour.mishaps, hour.rollbacks, hour.compared);
}

int hour_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(four_players_agree_for_an_hour),
    };
    return cmocka_run_group_tests_name("hour", tests, NULL, NULL);
}
