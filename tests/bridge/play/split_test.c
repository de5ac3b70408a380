/* Several players at one window. */
#include "tiny_game.h"

#include <string.h>

static TestPath first_level(void)
{
    write_small_level("second.json", "Second", NULL);
    return write_small_level("floor.json", "Floor", "second");
}

static float distance_run(uint32_t seat, PawlVec3 from)
{
    return glms_vec3_distance(pawl_entity_feet(sim(), pawl_player(sim(), seat)), from);
}

static void launch_two_and_join_by_pad(void)
{
    launch(first_level().text, "--players", "2", NULL);
    tap_pad(PAWL_GAMEPAD_START, 1);
}

TEST(a_pad_joins_by_a_press_that_does_not_pause_and_then_steers_only_its_own_player)
{
    launch_two_and_join_by_pad();
    assert_int_equal(game->api.screen, PAWL_SCREEN_PLAYING);
    PawlVec3 first = feet();
    PawlVec3 second = pawl_entity_feet(sim(), pawl_player(sim(), 1));
    fake_gamepad.axes[PAWL_GAMEPAD_LEFT_Y] = -1;
    blind_frames(30);
    assert_true(distance_run(0, first) < 0.1f);
    assert_true(distance_run(1, second) > 1);
    send_input("keydown s");
    blind_frames(30);
    send_input("keyup s");
    assert_true(distance_run(0, first) > 1);

    fake_gamepad.connected = false;
    menu_frames(1);
    assert_int_equal(game->api.screen, PAWL_SCREEN_PAUSED);
    fake_gamepad.connected = true;
    choose("Resume");
    second = pawl_entity_feet(sim(), pawl_player(sim(), 1));
    blind_frames(30);
    assert_true(distance_run(1, second) > 1);
    quit();
}

static PawlRect hud_areas[PAWL_MAX_LOCAL_SEATS];

static void note_hud_area(PawlGame *running, const PawlSeat *seat)
{
    PawlCanvas *canvas = running->host->canvas;
    PawlRect visible = pawl_canvas_visible(canvas);
    PawlVec2 corner = pawl_canvas_to_pixels(canvas, pawl_vec2(visible.x, visible.y));
    hud_areas[seat->player] = pawl_rect(corner.x, corner.y, visible.w, visible.h);
}

static void with_hud(PawlGameDesc *desc)
{
    desc->hud = note_hud_area;
}

TEST(each_seat_has_its_own_hud_and_messages)
{
    adjust_game = with_hud;
    launch(first_level().text, "--players", "4", NULL);
    assert_near(hud_areas[3].x, 128, 0.01);
    assert_near(hud_areas[3].y, 72, 0.01);
    assert_near(hud_areas[3].w, PAWL_MENU_WIDTH, 0.1);
    pawl_game_say(&game->api, 0xFFFFFF, "for all");
    pawl_game_tell(&game->api, pawl_player(sim(), 2), 0xFFFFFF, "for one");
    assert_string_equal(game->api.seats[1].messages.items[0].text, "for all");
    assert_string_equal(game->api.seats[2].messages.items[0].text, "for one");
    quit();
}

static uint64_t hash_of_file(const char *name)
{
    return pawl_hash_string(file_text(data_path(name).text), 0);
}

TEST(a_match_from_the_menu_goes_through_the_campaign_and_leaves_its_saves_alone)
{
    use_small_campaign();
    launch(NULL);
    choose("New game");
    play_until(1);
    pawl_game_request(&game->api, PAWL_REQUEST_TITLE);
    uint64_t autosave = hash_of_file("continue.json");
    choose("Play together");
    choose("Players here");
    choose("Play here");
    assert_int_equal(game->api.seat_count, 2);
    play_until(6);
    tap("F5 F9");
    reach_exit();
    choose("Next level");
    assert_string_equal(level_name(), "Two");
    assert_true(pawl_is_alive(sim(), pawl_player(sim(), 1)));
    tap("Escape");
    assert_false(is_offered("Load game"));
    choose("Title screen");
    assert_int_equal(game->api.seat_count, 1);
    quit();
    assert_int_equal(hash_of_file("continue.json"), autosave);
    assert_false(pawl_path_exists(data_path("quick.json").text));
    assert_false(pawl_path_exists(data_path("levels/02.json").text));
}

TEST(a_match_may_start_in_a_level_that_only_an_exit_leads_to)
{
    use_small_campaign();
    write_level("assets/levels/01.json",
                "{'brushes': [{'at': [0, -0.5, 0], 'size': [20, 1, 20]}], 'entities': ["
                "{'type': 'player_spawn'}, {'type': 'exit', 'at': [8, 1, 8], 'next': '02'}]}");
    launch(NULL);
    choose("Play together");
    assert_int_equal(game->level_list.count, 3);
    quit();
}

TEST(each_restart_of_a_match_gives_back_what_the_players_brought)
{
    launch(first_level().text, "--players", "2", NULL);
    health()->points = 37;
    reach_exit();
    choose("Next level");
    for (int restarts = 0; restarts < 2; restarts++) {
        health()->points = 5;
        pawl_game_request(&game->api, PAWL_REQUEST_RESTART);
        pawl_game_answer(game, true);
        assert_near(health()->points, 37, 0);
    }
    quit();
}

TEST(the_replay_of_a_match_is_watched_through_any_player)
{
    TestPath replay = scratch_path("match.replay");
    launch(first_level().text, "--players", "2", "--record", replay.text, NULL);
    blind_frames(20);
    quit();
    launch("--replay", replay.text, NULL);
    tap("space");
    assert_int_equal(game->api.seats[0].player, 1);
    blind_frames(20);
    assert_int_equal(game->api.screen, PAWL_SCREEN_REPLAY_OVER);
    assert_false(pawl_playback_status(game->api.run->playback)->divergence.found);
    quit();
}

static int status_of(const char *first, const char *second, const char *third)
{
    TestPath level = first_level();
    TestPath data = data_path("");
    const char *words[] = {"game",    level.text, "--frames=1", "--data-dir",
                           data.text, first,      second,       third};
    const PawlGameDesc desc = {.kinds = tiny_kinds()};
    return pawl_play(&desc, 6 + (second != NULL) + (third != NULL), (char **)words);
}

TEST(wrong_options_of_a_match_are_refused)
{
    assert_int_equal(status_of("--players=5", NULL, NULL), 2);
    assert_int_equal(status_of("--players=2x", NULL, NULL), 2);
    assert_int_equal(status_of("--port=65536", NULL, NULL), 2);
    assert_int_equal(status_of("--code=", NULL, NULL), 2);
    assert_int_equal(status_of("--spectate", NULL, NULL), 2);
    assert_int_equal(status_of("--bots=1", NULL, NULL), 2);
    assert_int_equal(status_of("--host", "--bind=127.0.0.1", "--join=127.0.0.1"), 2);
}

int run_split_tests(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_pad_joins_by_a_press_that_does_not_pause_and_then_steers_only_its_own_player),
        GAME_TEST(each_seat_has_its_own_hud_and_messages),
        GAME_TEST(a_match_from_the_menu_goes_through_the_campaign_and_leaves_its_saves_alone),
        GAME_TEST(a_match_may_start_in_a_level_that_only_an_exit_leads_to),
        GAME_TEST(each_restart_of_a_match_gives_back_what_the_players_brought),
        GAME_TEST(the_replay_of_a_match_is_watched_through_any_player),
        GAME_TEST(wrong_options_of_a_match_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
