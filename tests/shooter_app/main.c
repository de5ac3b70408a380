/* Usage: shooter_app_test PAWL_SHOOTER PAWL devices|saves|bot|match|feedback
 * [PATTERN_OF_TEST_NAMES] */
#include "shooter_driver.h"

#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv)
{
    if (argc < 4) {
        return EXIT_FAILURE;
    }
    shooter_program = argv[1];
    pawl_program = argv[2];
    if (argc > 4) {
        cmocka_set_test_filter(argv[4]);
    }
    if (strcmp(argv[3], "bot") == 0) {
        return run_bot_tests();
    }
    if (strcmp(argv[3], "match") == 0) {
        return run_match_tests();
    }
    if (strcmp(argv[3], "feedback") == 0) {
        return run_feedback_tests();
    }
    if (strcmp(argv[3], "saves") == 0) {
        return run_save_tests() + run_upgrade_tests();
    }
    return run_play_tests() + run_menu_tests() + run_command_tests();
}
