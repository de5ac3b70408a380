/* Menus, settings and rebinding. */
#include "shooter_driver.h"

#include <string.h>

static void assert_control(PawlAction action, bool on_pad, const char *label)
{
    assert_string_equal(
        pawl_action_label(game->api.host->window, &game->api.seats[0].controls, action, on_pad)
            .text,
        label);
}

TEST(settings_and_bindings_take_effect_and_outlast_a_restart)
{
    launch(NULL);
    assert_int_equal(game->api.screen, PAWL_SCREEN_TITLE);
    choose("Settings");
    highlight("Mouse speed");
    tap("Right Right");
    choose("Invert look");
    highlight("Field of view");
    tap("Left Escape");
    tap("Down Return"); /* from Settings, which is still chosen */
    assert_int_equal(game->api.screen, PAWL_SCREEN_CONTROLS);
    choose("Forward");
    tap("e"); /* Forward takes Use's key, and Use gets Forward's */
    choose("Backward");
    tap("Escape");
    choose("Reset controls");
    choose("Keep mine");
    assert_int_equal(game->api.screen, PAWL_SCREEN_CONTROLS);
    quit();

    launch(write_level("arena.json", arena).text, NULL);
    assert_near(game->api.standard->field_of_view, 90, 0);
    assert_control(PAWL_ACTION_USE, false, "W");
    assert_control(PAWL_ACTION_BACK, false, "S");
    send_input(
        "keydown e mousemove_relative 1 1"); /* the first move after a capture may not turn */
    blind_frames(30);
    PawlPlayer before = *player();
    send_input("keyup e mousemove_relative 50 50");
    frames(1);
    assert_true(feet().z < -2);
    assert_near(player()->yaw - before.yaw, -50 * 0.0022 * 1.2, 1e-4);
    assert_near(player()->pitch - before.pitch, 50 * 0.0022 * 1.2, 1e-4);
    assert_near(pawl_tan(game->api.seats[0].camera.field_of_view / 2), 9.0 / 16, 1e-4);
    quit();
}

TEST(a_faulty_settings_file_is_reported_and_kept_and_its_good_values_are_used)
{
    static const char text[] =
        "{'invert': true, 'fieldOfView': 500, 'bindings': {'jump': ['Spase']}}";
    write_data(PAWL_SETTINGS_FILE, quoted(text));
    launch(NULL);
    assert_issue(&game->faults.issues, PAWL_ERROR, "$.fieldOfView", "70..120");
    assert_issue(&game->faults.issues, PAWL_ERROR, "$.bindings.jump[0]", "Spase");
    assert_true(game->faults.seconds_left > 0);
    assert_true(game->api.standard->invert);
    assert_near(game->api.standard->field_of_view, 95, 0);
    assert_control(PAWL_ACTION_JUMP, false, "Space");
    assert_string_equal(file_text(data_path("settings.unreadable-1.json").text), quoted(text));
    assert_int_equal(close_game(), 0);
}

TEST(resetting_the_controls_gives_the_usual_ones_back)
{
    write_data(PAWL_SETTINGS_FILE, quoted("{'bindings': {'jump': ['J']}}"));
    use_small_campaign();
    launch(NULL);
    choose("Controls");
    choose("Reset controls");
    assert_control(PAWL_ACTION_JUMP, false, "J");
    choose("Reset");
    assert_control(PAWL_ACTION_JUMP, false, "Space");
    quit();
}

TEST(a_changed_setting_reaches_the_disk_within_a_second_and_unknown_keys_stay)
{
    write_data(PAWL_SETTINGS_FILE, quoted("{'gamma': [2.5], 'bindings': {'taunt': ['T']}}"));
    use_small_campaign();
    launch(NULL);
    assert_issue(&game->faults.issues, PAWL_WARNING, "$.gamma", "");
    choose("Settings");
    choose("Invert look");
    blind_frames(61);
    const char *text = file_text(data_path(PAWL_SETTINGS_FILE).text);
    assert_contains(text, "\"invert\": true");
    assert_contains(text, "\"gamma\": [2.5]");
    assert_contains(text, "\"taunt\": [\"T\"]");
    quit();
}

TEST(settings_of_a_newer_version_are_refused_by_name_and_left_as_they_are)
{
    static const char newer[] = "{\"version\": 2, \"steady\": true, \"fieldOfView\": [1, 2]}";
    write_data(PAWL_SETTINGS_FILE, newer);
    use_small_campaign();
    launch(NULL);
    assert_issue(&game->faults.issues, PAWL_ERROR, "$.version", "newer");
    assert_false(game->api.standard->steady);
    choose("Settings");
    choose("Invert look");
    quit();
    assert_string_equal(file_text(data_path(PAWL_SETTINGS_FILE).text), newer);
}

TEST(a_gamepad_alone_works_the_menus_rebinds_saves_and_quits)
{
    launch(write_level("arena.json", arena).text, NULL);
    tap_pad(PAWL_GAMEPAD_RIGHT_BUMPER, 1);
    assert_int_equal(inventory()->weapon, SHOOTER_SHOTGUN);
    assert_string_equal(pawl_game_label(&game->api, &game->api.seats[0], PAWL_ACTION_USE).text,
                        "Pad X");
    tap_pad(PAWL_GAMEPAD_START, 1);
    choose_by_pad("Controls");
    choose_by_pad("Fire");
    tap_pad(PAWL_GAMEPAD_Y, 1);
    assert_control(SHOOTER_ACTION_FIRE, true, "Pad Y");
    assert_control(SHOOTER_ACTION_FIRE, false, "Mouse Left");
    tap_pad(PAWL_GAMEPAD_B, 1);
    choose_by_pad("Quick save");
    assert_true(slot_named(PAWL_QUICK_SAVE).readable);
    tap_pad(PAWL_GAMEPAD_Y, 1);
    assert_int_equal(inventory()->ammo[SHOOTER_SHELLS], 29);
    assert_near(feet().y, 0, 0.01);

    fake_gamepad.connected = false;
    frames(2);
    assert_int_equal(game->api.screen, PAWL_SCREEN_PAUSED);
    choose_by_pad("Quit");
    assert_false(pawl_host_frame(game->api.host));
    quit();
}

TEST(on_a_french_keyboard_the_same_keys_move_and_prompts_show_their_letters)
{
    display_start();
    run_tool("setxkbmap fr");
    launch(write_level("arena.json", arena).text, NULL);
    send_input("keydown 25"); /* the code of the key at W's place */
    blind_frames(30);
    send_input("keyup 25");
    PawlKeyLabel label = pawl_game_label(&game->api, &game->api.seats[0], PAWL_ACTION_FORWARD);
    run_tool("setxkbmap us");
    assert_string_equal(label.text, "Z");
    assert_true(feet().z < -2);
    quit();
}

int run_menu_tests(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(settings_and_bindings_take_effect_and_outlast_a_restart),
        GAME_TEST(a_faulty_settings_file_is_reported_and_kept_and_its_good_values_are_used),
        GAME_TEST(resetting_the_controls_gives_the_usual_ones_back),
        GAME_TEST(a_changed_setting_reaches_the_disk_within_a_second_and_unknown_keys_stay),
        GAME_TEST(settings_of_a_newer_version_are_refused_by_name_and_left_as_they_are),
        GAME_TEST(a_gamepad_alone_works_the_menus_rebinds_saves_and_quits),
        GAME_TEST(on_a_french_keyboard_the_same_keys_move_and_prompts_show_their_letters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
