/* What both games, as built, do about devices. Usage: games-test GAME... */
#include "windowed.h"

#include <stdlib.h>
#include <string.h>

static char **games;

TEST(each_game_reads_gamepad_mappings_from_its_data_folder_and_the_environment)
{
    const char *mapping = "03000000aaaa0000bbbb000011010000,Pad,a:b1,platform:Linux,";
    TestPath file = scratch_path("gamecontrollerdb.txt");
    TestPath folder = scratch_path("");
    assert_true(pawl_file_write(file.text, mapping, strlen(mapping), NULL));
    display_start();
    setenv("SDL_GAMECONTROLLERCONFIG", mapping, true);
    assert_non_null(games[0]);
    for (char **program = games; *program; program++) {
        GameProcess game;
        game_start(&game, (const char *[]){*program, "--verbose", "--frames=1", "--size=64x64",
                                           "--data-dir", folder.text, NULL});
        assert_contains(game_expect(&game, "read gamepad mappings"), folder.text);
        assert_contains(game_expect(&game, "read gamepad mappings"), "SDL_GAMECONTROLLERCONFIG");
        assert_int_equal(game_finish(&game, 0), 0);
        game_free(&game);
    }
}

int main(int argc, char **argv)
{
    (void)argc;
    games = argv + 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_game_reads_gamepad_mappings_from_its_data_folder_and_the_environment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
