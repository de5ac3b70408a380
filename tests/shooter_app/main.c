/* Usage: shooter_app_test PAWL_SHOOTER PAWL [PATTERN_OF_TEST_NAMES] */
#include "driver.h"

#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc < 3) {
        return EXIT_FAILURE;
    }
    shooter_program = argv[1];
    pawl_program = argv[2];
    if (argc > 3) {
        cmocka_set_test_filter(argv[3]);
    }
    return run_play_tests() + run_menu_tests() + run_save_tests() + run_command_tests() +
           run_bot_tests();
}
