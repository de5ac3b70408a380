/* The examples that open a window. Usage: windows_test WALK PLATFORMER */
#include "windowed.h"

#include <stdlib.h>
#include <unistd.h>

static char *walk, *platformer;

TEST(holding_forward_walks_through_the_room_to_its_exit)
{
    /* Before the game has the mouse, or the move would turn the player. */
    xdotool("mousemove 100 100");
    GameProcess game;
    game_start(&game,
               (const char *const[]){walk, source_path("docs/examples/room.json").text, NULL});
    xdotool("search --sync --onlyvisible --name ^Walk$ windowsize 320 180 keydown w");
    game_expect(&game, "complete");
    xdotool("keyup w");
    assert_int_equal(game_finish(&game, 0), 0);
    game_free(&game);
}

TEST(the_starter_game_saves_and_quits)
{
    assert_int_equal(chdir(scratch_path("").text), 0);
    GameProcess game;
    game_start(&game, (const char *const[]){platformer, NULL});
    xdotool(
        "search --sync --onlyvisible --name ^Platformer$ mousemove 100 100 key space F5 Escape");
    assert_int_equal(game_finish(&game, 0), 0);
    PawlSave *save = pawl_save_read("platformer.save.json", NULL, NULL);
    assert_non_null(save);
    pawl_save_destroy(save);
    game_free(&game);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(holding_forward_walks_through_the_room_to_its_exit),
        cmocka_unit_test(the_starter_game_saves_and_quits),
    };
    if (argc != 3) {
        return 2;
    }
    walk = realpath(argv[1], NULL);
    platformer = realpath(argv[2], NULL);
    display_start();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
