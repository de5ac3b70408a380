#include "groups.h"

void fail_each_allocation(bool (*attempt)(const PawlAllocator *allocator, PawlError *error))
{
    for (size_t refused = 1;; refused++) {
        CountingAllocator counter;
        counting_allocator_init(&counter);
        counter.fail_at = refused;
        PawlError error = {0};
        bool ok = attempt(&counter.allocator, &error);
        assert_int_equal(counter.live, 0);
        if (counter.requests < refused) {
            assert_true(ok && refused > 1);
            return;
        }
        assert_false(ok);
        assert_int_equal(error.cause, PAWL_CAUSE_MEMORY);
    }
}

int main(void)
{
    int failed = memory_tests() + messages_tests() + math_tests() + convex_tests() +
                 spline_tests() + file_tests() + json_tests() + state_tests() + check_tests() +
                 delta_tests() + save_tests() + rollback_tests() + event_log_tests() +
                 float_mode_tests() + replay_tests() + recording_tests() + stream_tests() +
                 settings_tests() + round_trip_tests() + versions_tests();
    return failed != 0;
}
