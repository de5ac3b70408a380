#include "groups.h"
#include "host_modes.h"

TEST(a_guarded_block_runs_in_the_standard_mode_and_leaves_the_host_its_own)
{
    const uint64_t standard = mode_fingerprint();
    for (HostMode mode = HOST_STANDARD + 1; mode < HOST_MODE_COUNT; mode++) {
        set_host_mode(mode);
        uint64_t before = mode_fingerprint();
        uint64_t inside = 0;
        {
            PAWL_STANDARD_FLOATS;
            inside = mode_fingerprint();
        }
        uint64_t after = mode_fingerprint();
        set_host_mode(HOST_STANDARD);
        assert_int_not_equal(before, standard);
        assert_int_equal(inside, standard);
        assert_int_equal(after, before);
    }
}

int float_mode_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_guarded_block_runs_in_the_standard_mode_and_leaves_the_host_its_own),
    };
    return cmocka_run_group_tests_name("float mode", tests, NULL, NULL);
}
