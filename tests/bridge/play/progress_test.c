/* No key, menu or death loses progress that the player did not ask to lose. */
#include "tiny_game.h"

#include <string.h>

static void begin_campaign(void)
{
    use_small_campaign();
    launch(NULL);
    choose("New game");
}

static void go_on_to_level_three(void)
{
    for (int level = 0; level < 2; level++) {
        reach_exit();
        choose("Next level");
    }
}

static void assert_continue_leads_to(const char *place)
{
    quit();
    launch(NULL);
    assert_string_equal(caption_of("Continue"), place);
}

static void load_from_pause(const char *label)
{
    tap("Escape");
    choose("Load game");
    choose(label);
    choose("Load");
}

TEST(the_autosave_and_the_recording_are_never_ten_seconds_behind)
{
    TestPath replay = scratch_path("behind.replay");
    use_small_campaign();
    launch("--record", replay.text, NULL);
    choose("New game");
    for (int second = 1; second <= 30; second++) {
        play_until(second);
        assert_true(steps() - slot_named(PAWL_AUTO_SAVE).point.steps < 6 * PAWL_STEPS_PER_SECOND);
        assert_true(steps() - steps_in_replay(replay.text) < 6 * PAWL_STEPS_PER_SECOND);
    }
    tap("Escape");
    assert_int_equal(slot_named(PAWL_AUTO_SAVE).point.steps, steps());
    assert_int_equal(steps_in_replay(replay.text), steps());
    quit();
}

TEST(enter_after_a_death_leads_to_the_latest_save_and_each_load_says_where_it_leads)
{
    begin_campaign();
    play_until(3);
    tap("F5");
    go_on_to_level_three();
    play_until(12);
    die();
    assert_string_equal(caption_of("Continue"), "Three, 0:10");
    assert_string_equal(caption_of("Quick load"), "One, 0:03");
    tap("Return");
    assert_int_equal(game->api.screen, PAWL_SCREEN_PLAYING);
    assert_continue_leads_to("Three, 0:10");
    quit();
}

TEST(a_fall_out_of_the_world_is_not_autosaved_by_time_nor_pause_nor_quitting)
{
    begin_campaign();
    play_until(9);
    /* Longer than the time between autosaves. */
    pawl_entity_teleport(sim(), game->api.seats[0].entity, pawl_vec3(500, 900, 0));
    play_until(16);
    assert_int_equal(pawl_sim_outcome(sim()), PAWL_PLAYING);
    tap("Escape");
    assert_continue_leads_to("One, 0:05");
    quit();
}

TEST(a_jump_that_will_land_is_autosaved)
{
    begin_campaign();
    play_until(2);
    pawl_entity_teleport(sim(), game->api.seats[0].entity, pawl_vec3(0, 5, 0));
    tap("Escape");
    assert_int_equal(slot_named(PAWL_AUTO_SAVE).point.steps, steps());
    quit();
}

TEST(quick_load_asks_before_leaving_the_level_and_the_game_left_can_be_had_back)
{
    begin_campaign();
    tap("F5");
    go_on_to_level_three();
    play_until(7);
    tap("F9");
    assert_contains(game->question.text, "leads to One, start");
    assert_contains(game->question.text, "Three, 0:07");
    uint64_t left = state_hash();
    tap("F9");
    assert_string_equal(level_name(), "One");
    load_from_pause("Earlier game");
    assert_int_equal(state_hash(), left);
    quit();
}

TEST(the_default_answer_to_quick_load_after_a_long_time_keeps_the_game)
{
    begin_campaign();
    tap("F5");
    play_until(70);
    tap("F9 Return");
    assert_continue_leads_to("One, 1:10");
    quit();
}

TEST(quick_load_of_a_recent_save_does_not_ask_and_can_be_undone_even_if_pressed_twice)
{
    begin_campaign();
    tap("F5");
    play_until(21);
    tap("F9 F9");
    assert_true(steps() < 60);
    load_from_pause("Last attempt");
    assert_int_equal(steps(), 21 * PAWL_STEPS_PER_SECOND);
    quit();
}

TEST(a_quick_save_by_accident_keeps_the_earlier_ones_and_the_autosave)
{
    begin_campaign();
    for (int second = 1; second <= 3; second++) {
        play_until(second);
        tap("F5");
    }
    play_until(4);
    pawl_entity_teleport(sim(), game->api.seats[0].entity, pawl_vec3(500, 0, 0));
    tap("F5");
    die();
    tap("F5");
    assert_string_equal(caption_of("Continue"), "One, 0:03");
    choose("Load game");
    menu_frames(1);
    assert_contains(caption_of("Quick save"), "One, 0:04");
    assert_contains(caption_of("Quick save 2"), "One, 0:03");
    assert_contains(caption_of("Quick save 3"), "One, 0:02");
    quit();
}

TEST(choosing_a_level_asks_first_and_keeps_the_game_left)
{
    begin_campaign();
    go_on_to_level_three();
    play_until(4);
    tap("Escape");
    choose("Title screen");
    choose("Choose level");
    choose("One");
    choose("Keep my game");
    assert_continue_leads_to("Three, 0:04");
    choose("Choose level");
    choose("One");
    choose("Load");
    assert_continue_leads_to("One, start");
    choose("Load game");
    menu_frames(1);
    assert_contains(caption_of("Earlier game"), "Three, 0:04");
    quit();
}

TEST(a_new_game_and_a_restart_ask_first_and_keep_the_game_left)
{
    begin_campaign();
    play_until(65);
    tap("Escape");
    choose("Restart level");
    assert_true(steps() >= 65 * PAWL_STEPS_PER_SECOND);
    choose("Restart");
    assert_int_equal(steps(), 0);
    go_on_to_level_three();
    assert_continue_leads_to("Three, start");
    choose("New game");
    choose("Start over");
    assert_continue_leads_to("One, start");
    choose("Load game");
    menu_frames(1);
    assert_contains(caption_of("Earlier game"), "Three, start");
    assert_contains(caption_of("Earlier game 2"), "One, 1:05");
    quit();
}

TEST(quitting_from_any_screen_leaves_the_latest_game_that_can_go_on)
{
    begin_campaign();
    play_until(2);
    tap("Escape");
    choose("Settings");
    assert_continue_leads_to("One, 0:02");
    choose("Continue");
    play_until(3);
    tap("Escape");
    choose("Restart level");
    assert_continue_leads_to("One, 0:03");
    choose("Continue");
    die();
    assert_continue_leads_to("One, 0:03");
    choose("Continue");
    go_on_to_level_three();
    reach_exit();
    assert_continue_leads_to("Three, complete");
    choose("Continue");
    menu_frames(2);
    assert_int_equal(game->api.screen, PAWL_SCREEN_COMPLETE);
    quit();
}

TEST(a_file_has_slots_of_its_own_which_the_levels_after_it_share)
{
    begin_campaign();
    play_until(2);
    tap("F5");
    quit();
    run_tool("cp -r %s %s", data_path("").text, scratch_path("campaign").text);

    write_small_level("sequel.json", "Sequel", NULL);
    TestPath own = write_small_level("own.json", "Own", "sequel");
    launch(own.text, NULL);
    tap("F9");
    assert_string_equal(level_name(), "Own");
    reach_exit();
    choose("Next level");
    tap("F5");
    quit();

    launch(write_small_level("other.json", "Other", NULL).text, NULL);
    tap("F9 F5");
    assert_string_equal(level_name(), "Other");
    quit();

    launch(own.text, NULL);
    tap("F9");
    assert_string_equal(level_name(), "Sequel");
    quit();
    run_tool("diff -r -x files %s %s", data_path("").text, scratch_path("campaign").text);
}

TEST(a_game_in_a_file_outlasts_a_launch_with_no_input_a_fresh_start_and_a_reload)
{
    TestPath level = write_small_level("long.json", "Long", NULL);
    launch(level.text, NULL);
    tap("w");
    play_until(80);
    quit();

    launch(level.text, NULL);
    play_until(12);
    assert_int_equal(slot_named(PAWL_AUTO_SAVE).point.steps, 80 * PAWL_STEPS_PER_SECOND);
    tap("w");
    play_until(70);
    write_small_level("long.json", "Edited", NULL);
    blind_frames(30);
    tap("Escape");
    choose("Load game");
    menu_frames(1);
    assert_contains(caption_of("Earlier game"), "Long, 1:10");
    assert_contains(caption_of("Earlier game 2"), "Long, 1:20");
    quit();
}

int run_progress_tests(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_autosave_and_the_recording_are_never_ten_seconds_behind),
        GAME_TEST(enter_after_a_death_leads_to_the_latest_save_and_each_load_says_where_it_leads),
        GAME_TEST(a_fall_out_of_the_world_is_not_autosaved_by_time_nor_pause_nor_quitting),
        GAME_TEST(a_jump_that_will_land_is_autosaved),
        GAME_TEST(quick_load_asks_before_leaving_the_level_and_the_game_left_can_be_had_back),
        GAME_TEST(the_default_answer_to_quick_load_after_a_long_time_keeps_the_game),
        GAME_TEST(quick_load_of_a_recent_save_does_not_ask_and_can_be_undone_even_if_pressed_twice),
        GAME_TEST(a_quick_save_by_accident_keeps_the_earlier_ones_and_the_autosave),
        GAME_TEST(choosing_a_level_asks_first_and_keeps_the_game_left),
        GAME_TEST(a_new_game_and_a_restart_ask_first_and_keep_the_game_left),
        GAME_TEST(quitting_from_any_screen_leaves_the_latest_game_that_can_go_on),
        GAME_TEST(a_file_has_slots_of_its_own_which_the_levels_after_it_share),
        GAME_TEST(a_game_in_a_file_outlasts_a_launch_with_no_input_a_fresh_start_and_a_reload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
