/* The automap, named saves, hints, rationed rewinding, always running and brightness. */
#include "tiny_game.h"

#include <string.h>

static void add_comforts(PawlGameDesc *desc)
{
    static const PawlHint *const hints[] = {&pawl_hint_move, &pawl_hint_rewind, NULL};
    desc->has_automap = desc->has_difficulties = true;
    desc->rewind_seconds = 10;
    desc->hard_rewind_seconds = 2;
    desc->hints = hints;
}

static void launch_on(const char *difficulty)
{
    use_small_campaign();
    adjust_game = add_comforts;
    launch("--difficulty", difficulty, NULL);
}

static void begin_on(const char *difficulty)
{
    launch_on(difficulty);
    choose("New game");
}

static bool is_mapped(float x, float z)
{
    return pawl_automap_shows_floor(game->api.run->automap, pawl_vec3(x, 0, z));
}

static void turn_round(void)
{
    ((PawlPlayer *)player())->yaw = PAWL_PI;
    blind_frames(60);
}

TEST(the_map_opens_by_key_and_by_pad_and_takes_no_part_in_the_simulation)
{
    begin_on("normal");
    send_input("keydown m");
    menu_frames(2);
    assert_true(game->api.seats[0].map_open);
    assert_int_equal(pawl_player_input(sim(), 0)->held, 0);
    send_input("keyup m");
    tap_pad(PAWL_GAMEPAD_RIGHT_THUMB, 1);
    assert_false(game->api.seats[0].map_open);
    quit();
}

TEST(a_touch_screen_has_a_button_for_the_map_and_hints_of_its_own)
{
    begin_on("normal");
    game->touch.in_use = true;
    blind_frames(2);
    const PawlControls *controls = &game->api.seats[0].controls;
    bool offered = false;
    for (uint32_t i = 0; i < controls->area_count; i++) {
        offered |= controls->areas[i].code == PAWL_ACTION_MAP;
    }
    assert_true(offered);
    assert_contains(game->hinting[0].text, "thumb");
    quit();
}

TEST(a_save_keeps_the_map_as_it_was_and_a_restart_clears_it)
{
    begin_on("normal");
    play_until(1);
    tap("F5");
    turn_round();
    assert_true(is_mapped(1, 9));
    tap("F9");
    assert_false(is_mapped(1, 9));
    quit();
    launch_on("normal");
    choose("Continue");
    assert_true(is_mapped(1, -9));
    pawl_game_restart(game);
    assert_false(is_mapped(1, -9));
    quit();
}

static void save_as(const char *name)
{
    tap("Escape");
    choose("Save game");
    pawl_format(game->naming.typed, sizeof game->naming.typed, "%s", name);
    choose("Save");
}

TEST(a_typed_name_is_saved_with_enter_and_listed_with_level_time_and_difficulty)
{
    begin_on("hard");
    play_until(3);
    tap("Escape");
    uint64_t saved = state_hash();
    choose("Save game");
    menu_frames(2);
    tap("m a p Return");
    play_until(5);
    tap("Escape");
    choose("Load game");
    menu_frames(1);
    assert_contains(caption_of("map"), "One, 0:03   ·   hard");
    choose("map");
    choose("Load");
    assert_int_equal(state_hash(), saved);
    quit();
}

TEST(a_gamepad_accepts_the_usual_name_which_no_other_save_has)
{
    begin_on("normal");
    for (int i = 0; i < 2; i++) {
        tap_pad(PAWL_GAMEPAD_START, 1);
        choose("Save game");
        menu_frames(2);
        tap_pad(PAWL_GAMEPAD_A, 1);
        assert_int_equal(game->api.screen, PAWL_SCREEN_PLAYING);
    }
    assert_string_equal(slot_named(pawl_named_slot("One").text).point.name, "One");
    assert_string_equal(slot_named(pawl_named_slot("One 2").text).point.name, "One 2");
    quit();
}

TEST(overwriting_and_deleting_ask_first)
{
    PawlPath slot = pawl_named_slot("mine");
    begin_on("normal");
    save_as("mine");
    play_until(2);
    save_as(" MINE ");
    choose("Keep it");
    assert_true(slot_named(slot.text).point.steps < 60);
    choose("mine");
    choose("Overwrite");
    assert_true(slot_named(slot.text).point.steps >= 120);
    tap("Escape");
    choose("Load game");
    choose("Delete a save");
    choose("mine");
    assert_true(slot_named(slot.text).exists);
    choose("Delete");
    assert_false(slot_named(slot.text).exists);
    quit();
}

TEST(any_text_is_a_safe_name_and_older_saves_are_on_further_pages)
{
    static const char *const names[] = {"../../x", "CON", "a/b\\c:*?", "%s%n",     "\"}",
                                        "ü 雪",    ".",   "Back",      "continue", "quick.json"};
    begin_on("normal");
    for (size_t i = 0; i < PAWL_COUNT(names); i++) {
        assert_true(pawl_saver_save_named(&game->saver, names[i]));
        assert_string_equal(slot_named(pawl_named_slot(names[i]).text).point.name, names[i]);
    }
    tap("Escape");
    choose("Load game");
    assert_int_equal(game->offers.named.count, PAWL_MAX_LISTED_SAVES);
    choose("Older saves");
    assert_int_equal(game->offers.named.count, PAWL_COUNT(names) - PAWL_MAX_LISTED_SAVES);
    quit();
}

TEST(a_files_named_saves_are_not_the_campaigns)
{
    use_small_campaign();
    launch(write_small_level("own.json", "Own", NULL).text, NULL);
    save_as("mine");
    assert_true(slot_named(pawl_named_slot("mine").text).readable);
    tap("Escape");
    choose("Title screen");
    assert_false(pawl_save_slots_any(&game->saver.slots));
    quit();
}

static const char *hint(void)
{
    return game->hinting[0].text;
}

TEST(a_hint_names_the_players_own_controls_on_the_device_in_use)
{
    write_data(PAWL_SETTINGS_FILE, "{\"bindings\": {\"jump\": [\"J\", \"Pad Y\"]}}");
    begin_on("normal");
    blind_frames(2);
    assert_contains(hint(), "[J] jumps");
    tap_pad(PAWL_GAMEPAD_B, 1);
    assert_contains(hint(), "stick looks. [Pad Y] jumps");
    quit();
}

TEST(a_hint_comes_when_it_is_of_use_and_never_again)
{
    begin_on("normal");
    play_until(11);
    assert_string_equal(hint(), "");
    health()->points = 50;
    play_until(14);
    assert_contains(hint(), "Hold [R]");
    quit();
    launch_on("normal");
    choose("Continue");
    play_until(16);
    assert_string_equal(hint(), "");
    quit();
}

static void rewind_for(int frames)
{
    send_input("keydown r");
    blind_frames(frames);
    send_input("keyup r");
    blind_frames(1);
}

static float ration(void)
{
    return pawl_run_rewind_ration(game->api.run);
}

TEST(rewinding_on_hard_stops_when_the_ration_is_spent_and_a_restart_refills_it)
{
    begin_on("hard");
    play_until(6);
    rewind_for(60);
    assert_int_equal(steps(), 4 * PAWL_STEPS_PER_SECOND + 1);
    rewind_for(30);
    assert_true(steps() > 4 * PAWL_STEPS_PER_SECOND + 30);
    assert_near(ration(), 0, 0);
    pawl_game_restart(game);
    assert_near(ration(), 2, 0);
    quit();
}

TEST(no_load_refills_the_ration_even_after_quitting)
{
    begin_on("hard");
    play_until(3);
    tap("F5");
    rewind_for(45);
    assert_near(ration(), 0.5, 0);
    tap("F9");
    assert_near(ration(), 0.5, 0);
    quit();
    launch_on("hard");
    pawl_game_load(game, PAWL_QUICK_SAVE);
    assert_near(ration(), 0.5, 0);
    reach_exit();
    choose("Next level");
    assert_near(ration(), 2, 0);
    quit();
}

TEST(rewinding_on_normal_is_not_rationed)
{
    begin_on("normal");
    play_until(6);
    rewind_for(120);
    assert_int_equal(steps(), 2 * PAWL_STEPS_PER_SECOND + 1);
    quit();
}

static bool sprints(void)
{
    blind_frames(2);
    return pawl_input_held(pawl_player_input(sim(), 0), PAWL_ACTION_SPRINT);
}

TEST(always_run_sprints_while_moving_and_the_sprint_key_then_walks)
{
    write_data(PAWL_SETTINGS_FILE, "{\"alwaysRun\": true}");
    begin_on("normal");
    assert_false(sprints());
    send_input("keydown w");
    assert_true(sprints());
    send_input("keydown Shift_L");
    bool with_key = sprints();
    send_input("keyup Shift_L keyup w");
    assert_false(with_key);
    quit();
}

static int shade_of_floor(void)
{
    PawlImage picture;
    PawlHost *host = game->api.host;
    pawl_canvas_begin(host->canvas);
    pawl_game_draw(game);
    pawl_canvas_end(host->canvas);
    assert_true(pawl_window_read_pixels(host->window, &picture, NULL));
    int shade = picture.pixels[4 * ((picture.height - 4) * picture.width + picture.width / 2)];
    pawl_image_free(&picture);
    return shade;
}

TEST(brightness_lightens_the_world_by_the_same_amount_in_every_frame)
{
    begin_on("normal");
    int usual = shade_of_floor();
    game->preferences.brightness = 2;
    int bright = shade_of_floor();
    assert_in_range(bright, usual * 5 / 4 + 1, 255);
    assert_int_equal(shade_of_floor(), bright);
    quit();
}

int run_comfort_tests(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_map_opens_by_key_and_by_pad_and_takes_no_part_in_the_simulation),
        GAME_TEST(a_touch_screen_has_a_button_for_the_map_and_hints_of_its_own),
        GAME_TEST(a_save_keeps_the_map_as_it_was_and_a_restart_clears_it),
        GAME_TEST(a_typed_name_is_saved_with_enter_and_listed_with_level_time_and_difficulty),
        GAME_TEST(a_gamepad_accepts_the_usual_name_which_no_other_save_has),
        GAME_TEST(overwriting_and_deleting_ask_first),
        GAME_TEST(any_text_is_a_safe_name_and_older_saves_are_on_further_pages),
        GAME_TEST(a_files_named_saves_are_not_the_campaigns),
        GAME_TEST(a_hint_names_the_players_own_controls_on_the_device_in_use),
        GAME_TEST(a_hint_comes_when_it_is_of_use_and_never_again),
        GAME_TEST(rewinding_on_hard_stops_when_the_ration_is_spent_and_a_restart_refills_it),
        GAME_TEST(no_load_refills_the_ration_even_after_quitting),
        GAME_TEST(rewinding_on_normal_is_not_rationed),
        GAME_TEST(always_run_sprints_while_moving_and_the_sprint_key_then_walks),
        GAME_TEST(brightness_lightens_the_world_by_the_same_amount_in_every_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
