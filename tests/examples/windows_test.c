/* The examples that open a window. Usage: windows_test WALK MENUS PLATFORMER PLATFORMER_TOOL */
#include "windowed.h"

#include <signal.h>
#include <string.h>

static const char *walk, *menus, *platformer, *platformer_tool, *racing, *racing_tool;
static TestPath data;

/* In a small window, with `data` as its data folder. `first` and `second` may be NULL. */
static void start(GameProcess *game, const char *program, const char *first, const char *second)
{
    /* Before the game has the mouse, or the move would turn the player. */
    xdotool("mousemove 2 2");
    game_start(game, (const char *const[]){program, "--verbose", "--size", "320x180", "--data-dir",
                                           data.text, first, second, NULL});
    game_expect(game, "the window is open");
}

static void stop(GameProcess *game, int signal_number)
{
    assert_int_equal(game_finish(game, signal_number), 0);
    game_free(game);
}

static void assert_settings_hold(const char *part)
{
    PawlBuffer text = {0};
    assert_true(pawl_file_read(pawl_path_join(data.text, PAWL_SETTINGS_FILE).text, &text, NULL));
    assert_contains(text.data, part);
    pawl_buffer_free(&text);
}

TEST(holding_forward_walks_through_the_room_to_its_exit)
{
    GameProcess game;
    data = scratch_path("walk");
    start(&game, walk, source_path("docs/examples/room.json").text, NULL);
    xdotool("keydown w");
    game_expect(&game, "complete");
    xdotool("keyup w");
    stop(&game, SIGTERM);
}

TEST(the_menus_example_keeps_a_typed_name)
{
    GameProcess game;
    data = scratch_path("menus");
    start(&game, menus, NULL, NULL);
    xdotool("key Up Up Return BackSpace BackSpace l space B Return Escape Escape Down Return");
    stop(&game, 0);
    assert_settings_hold("\"name\": \"Al B\"");
}

TEST(the_starter_game_loads_what_it_saved_in_an_earlier_run)
{
    GameProcess game;
    data = scratch_path("saves");
    start(&game, platformer, NULL, NULL);
    xdotool("key space F5");
    game_expect(&game, "Game saved");
    xdotool("key Escape Up Return");
    stop(&game, 0);

    start(&game, platformer, NULL, NULL);
    xdotool("key F9");
    game_expect(&game, "Game loaded");
    stop(&game, SIGTERM);
}

TEST(the_starter_game_keeps_its_own_setting_and_its_own_action_rebound)
{
    GameProcess game;
    data = scratch_path("options");
    start(&game, platformer, NULL, NULL);
    xdotool("key Escape Up Up Up Return");
    game_expect(&game, "screen: settings");
    xdotool("key Up Up Return Escape Down Return");
    game_expect(&game, "screen: controls");
    xdotool("key Right Down Down Return f Escape Down Return");
    stop(&game, 0);
    assert_settings_hold("\"hints\": false");
    assert_settings_hold("\"Right Bumper\", \"F\"");
}

TEST(the_starter_game_records_a_replay_that_it_and_its_tool_play_back)
{
    GameProcess game;
    TestPath replay = scratch_path("run.json");
    data = scratch_path("replays");
    start(&game, platformer, "--record", replay.text);
    xdotool("key q sleep 0.3 key Escape Up Return");
    char ending[512];
    pawl_format(ending, sizeof ending, "%s", game_expect(&game, "left The Islands"));
    stop(&game, 0);

    run_tool("%s replay verify %s", platformer_tool, replay.text);
    start(&game, platformer, "--replay", replay.text);
    game_expect(&game, "screen: end of replay");
    xdotool("key Up Return");
    game_expect(&game, ending);
    stop(&game, 0);
}

TEST(the_racing_starter_records_its_track_and_has_no_commands_for_walking)
{
    GameProcess game;
    TestPath replay = scratch_path("race.json");
    data = scratch_path("races");
    start(&game, racing, source_path("tests/determinism/content/circuit.json").text,
          pawl_path("--record=%s", replay.text).text);
    xdotool("key m keydown w sleep 0.3 keyup w key F11 Escape");
    game_expect(&game, "screen: paused");
    stop(&game, SIGTERM);
    run_tool("%s replay verify %s", racing_tool, replay.text);
    assert_settings_hold("\"throttle\"");
    PawlBuffer text = {0};
    assert_true(pawl_file_read(pawl_path_join(data.text, PAWL_SETTINGS_FILE).text, &text, NULL));
    assert_null(strstr(text.data, "\"jump\""));
    pawl_buffer_free(&text);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(holding_forward_walks_through_the_room_to_its_exit),
        cmocka_unit_test(the_menus_example_keeps_a_typed_name),
        cmocka_unit_test(the_starter_game_loads_what_it_saved_in_an_earlier_run),
        cmocka_unit_test(the_starter_game_keeps_its_own_setting_and_its_own_action_rebound),
        cmocka_unit_test(the_starter_game_records_a_replay_that_it_and_its_tool_play_back),
        cmocka_unit_test(the_racing_starter_records_its_track_and_has_no_commands_for_walking),
    };
    if (argc != 7) {
        return 2;
    }
    walk = argv[1];
    menus = argv[2];
    platformer = argv[3];
    platformer_tool = argv[4];
    racing = argv[5];
    racing_tool = argv[6];
    display_start();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
