#include "groups.h"

#include <string.h>

void party_end_in_agreement(Party *party)
{
    uint64_t compared = party->compared;
    party_run(party, 2);
    assert_true(party->compared > compared);
    assert_int_equal(party->disagreed, 0);
    assert_int_equal(party->host->status->desyncs, 0);
    party_destroy(party);
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "hour") == 0) {
        return hour_tests();
    }
    return link_tests() + packing_tests() + admission_tests() + play_tests() + seat_tests() +
               world_tests() + desync_tests() + soak_tests() >
           0;
}
