/* Usage: play-test [PATTERN_OF_TEST_NAMES] */
#include "tiny_game.h"

int main(int argc, char **argv)
{
    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }
    return run_parts_tests() + run_progress_tests() + run_file_tests() + run_split_tests() +
           run_verdict_tests() + run_comfort_tests() + run_campaign_tests();
}
