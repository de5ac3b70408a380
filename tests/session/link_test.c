/* The simulated link is as bad as it says, or the other tests would show little. */
#include "groups.h"

enum { MESSAGES = 2000 };

typedef struct Tally {
    int distinct, repeated, overtaken;
    double soonest, latest;
} Tally;

/* Sends a numbered message each millisecond. */
static Tally measure(const PawlLinkRoute *route, bool reliable)
{
    PawlLink *link = pawl_link_create(&(PawlLinkDesc){.seed = 1}, NULL);
    PawlTransport host = pawl_link_host(link);
    PawlTransport joiner;
    assert_true(pawl_link_connect(link, route, &joiner, NULL));
    Tally tally = {.soonest = 1000};
    bool seen[MESSAGES] = {0};
    int highest = 0;
    for (int tick = 0; tick < 2 * MESSAGES; tick++) {
        pawl_link_set_time(link, tick / 1000.0);
        if (tick < MESSAGES) {
            joiner.send(joiner.user, 1, &tick, sizeof tick, reliable);
        }
        PawlTransportEvent event;
        while (host.poll(host.user, &event)) {
            if (event.type != PAWL_PEER_MESSAGE) {
                continue;
            }
            int number = *(const int *)event.data;
            tally.distinct += !seen[number];
            tally.repeated += seen[number];
            tally.overtaken += number < highest;
            tally.soonest = fmin(tally.soonest, (tick - number) / 1000.0);
            tally.latest = fmax(tally.latest, (tick - number) / 1000.0);
            seen[number] = true;
            highest = number > highest ? number : highest;
        }
    }
    pawl_link_destroy(link);
    return tally;
}

TEST(unreliable_messages_are_delayed_lost_repeated_and_reordered)
{
    Tally tally = measure(&bad_route, false);
    assert_near(tally.distinct, 0.9 * MESSAGES, 50);
    assert_near(tally.repeated, 0.045 * MESSAGES, 30);
    assert_true(tally.overtaken > MESSAGES / 2);
    assert_near(tally.soonest, 0.025, 0.003);
    assert_near(tally.latest, 0.125, 0.003);
}

TEST(reliable_messages_and_streams_come_once_and_in_order_but_late_after_a_loss)
{
    PawlLinkRoute stream = bad_route;
    stream.stream = true;
    const Tally tallies[] = {measure(&bad_route, true), measure(&stream, false)};
    for (size_t i = 0; i < PAWL_COUNT(tallies); i++) {
        assert_int_equal(tallies[i].distinct, MESSAGES);
        assert_int_equal(tallies[i].repeated, 0);
        assert_int_equal(tallies[i].overtaken, 0);
        assert_true(tallies[i].latest > 0.25);
    }
}

int link_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unreliable_messages_are_delayed_lost_repeated_and_reordered),
        cmocka_unit_test(
            reliable_messages_and_streams_come_once_and_in_order_but_late_after_a_loss),
    };
    return cmocka_run_group_tests_name("link", tests, NULL, NULL);
}
