/* Matches: from the menus, with bots, and between two windows. */
#include "shooter_driver.h"

#include <pawl/core/platform.h>

#include <signal.h>
#include <string.h>

#define PATIENCE 60 /* seconds */

static void press_fire(void)
{
    send_input("click 1");
    blind_frames(2);
}

TEST(the_titles_difficulty_is_that_of_a_new_game)
{
    use_small_campaign();
    launch(NULL);
    choose("Difficulty");
    choose("New game");
    assert_int_equal(pawl_sim_desc(sim())->difficulty, PAWL_DIFFICULTY_HARD);
    quit();
}

TEST(a_deathmatch_from_the_menu_tells_of_kills_lets_the_dead_respawn_and_ends_at_its_limit)
{
    launch(NULL);
    choose("Play together");
    choose("Mode");
    for (int i = 0; i < 3; i++) { /* from 20, past 40 and none, to 5 */
        choose("Score limit");
    }
    choose("Bots");
    choose("Bots");
    choose("Play here");
    assert_int_equal(shooter_mode(sim()), SHOOTER_DEATHMATCH);
    assert_int_equal(shooter_scoreboard(sim()).count, 3);
    while (!shooter_may_respawn(sim(), game->api.seats[0].entity)) {
        assert_int_equal(game->api.screen, PAWL_SCREEN_PLAYING);
        blind_frames(1);
    }
    bool named = false;
    for (size_t i = 0; i < PAWL_MAX_MESSAGES; i++) {
        const char *text = game->api.seats[0].messages.items[i].text;
        named |= strstr(text, "Bot ") == text && strstr(text, " Player 1");
    }
    assert_true(named);
    frames(1);
    press_fire();
    assert_true(pawl_is_alive(sim(), game->api.seats[0].entity));
    assert_near(game->api.seats[0].dead_seconds, 0, 0);
    while (game->api.screen == PAWL_SCREEN_PLAYING) {
        blind_frames(1);
    }
    assert_int_equal(shooter_scoreboard(sim()).rows[0].frags, 5);
    blind_frames(30);
    choose("Play again");
    assert_int_equal(shooter_scoreboard(sim()).rows[0].frags, 0);
    quit();
}

static void host_a_frame(double give_up_at)
{
    assert_true(pawl_monotonic_time() < give_up_at);
    blind_frames(1);
    pawl_sleep(0.005);
}

#define HOST_UNTIL(condition)                                                                      \
    for (double give_up_at = pawl_monotonic_time() + PATIENCE; !(condition);)                      \
    host_a_frame(give_up_at)

static const ShooterInventory *joiners_inventory(void)
{
    return pawl_get(sim(), pawl_player(sim(), 1), &shooter_inventory_component);
}

/* This program's window hosts, and the real program joins. The newer window has the keyboard. */
TEST(two_windows_finish_a_level_together_and_go_on_to_the_next)
{
    static const char corridor[] =
        "{'name': 'Corridor', 'next': 'second.json',"
        " 'brushes': [{'at': [0, -0.5, -5], 'size': [12, 1, 20]}],"
        " 'lights': [{'at': [0, 3, -3], 'intensity': 9, 'range': 20}],"
        " 'entities': [{'type': 'player_spawn', 'at': [-2, 0, 0]}, {'type': 'player_spawn'},"
        "  {'type': 'pickup', 'gives': 'rockets', 'at': [0, 0.5, -3]},"
        "  {'type': 'exit', 'at': [0, 1, -8], 'size': [12, 2, 1]}]}";
    if (!pawl_net_can_host()) {
        skip();
    }
    write_small_level("second.json", "Second", NULL);
    launch(write_level("corridor.json", corridor).text, "--host", "--bind=127.0.0.1", "--port=0",
           NULL);
    PawlPath address = pawl_path("127.0.0.1:%u", pawl_net_port(game->connection.net));
    GameProcess joiner;
    game_start(&joiner, (const char *[]){shooter_program, scratch_path("second.json").text,
                                         "--join", address.text, "--code", game->choices.own_code,
                                         "--name=Ada", "--size=96x54", "--verbose", "--data-dir",
                                         scratch_path("joiner").text, NULL});
    HOST_UNTIL(joiners_inventory() && !game->api.players[1].loading);
    game_expect(&joiner, "entered Corridor");
    assert_string_equal(game->api.players[1].name, "Ada");
    xdotool("keydown w");
    HOST_UNTIL(game->api.screen == PAWL_SCREEN_COMPLETE && game->api.screen_seconds > 2);
    xdotool("keyup w");
    game_expect(&joiner, "screen: complete");
    frames(1);
    uint32_t rockets = joiners_inventory()->ammo[SHOOTER_ROCKETS];
    assert_true(rockets > inventory()->ammo[SHOOTER_ROCKETS]);

    choose("Next level");
    HOST_UNTIL(game->connection.status->confirmed > 60 && !game->api.players[1].loading);
    game_expect(&joiner, "entered Second");
    assert_int_equal(joiners_inventory()->ammo[SHOOTER_ROCKETS], rockets);
    assert_int_equal(game->connection.status->desyncs, 0);
    assert_int_equal(close_game(), 0);
    game_expect(&joiner, "screen: disconnected");
    assert_int_equal(game_finish(&joiner, SIGTERM), 0);
    game_free(&joiner);
}

int run_match_tests(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_titles_difficulty_is_that_of_a_new_game),
        GAME_TEST(
            a_deathmatch_from_the_menu_tells_of_kills_lets_the_dead_respawn_and_ends_at_its_limit),
        GAME_TEST(two_windows_finish_a_level_together_and_go_on_to_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
