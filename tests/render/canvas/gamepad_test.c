/* Gamepads whose mappings are partial, absent, or the player's own. */
#include "fake_glfw.h"
#include "fixture.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int open_with_no_pad(void **state)
{
    fake_gamepad = (FakeGamepad){0};
    fake_desktop = (FakeDesktop){0};
    return open_fixture(state);
}

static int unplug_and_close(void **state)
{
    fake_gamepad = (FakeGamepad){0};
    return close_fixture(state);
}

/* NAN if the next poll does not move it. */
static float poll_left_trigger(void)
{
    float value = NAN;
    PawlDeviceEvents events = pawl_window_poll(fixture.window);
    for (size_t i = 0; i < events.count; i++) {
        const PawlDeviceEvent *event = &events.items[i];
        if (event->type == PAWL_DEVICE_GAMEPAD_AXIS && event->code == PAWL_GAMEPAD_LEFT_TRIGGER) {
            value = event->value;
        }
    }
    return value;
}

TEST(a_trigger_that_the_mapping_lacks_is_at_rest)
{
    fake_gamepad = (FakeGamepad){.connected = true, .no_triggers = true};
    assert_true(isnan(poll_left_trigger()));
    assert_true(isnan(poll_left_trigger()));
}

TEST(a_real_trigger_can_be_pulled_exactly_half_way)
{
    fake_gamepad.connected = true;
    poll_left_trigger();
    fake_gamepad.axes[PAWL_GAMEPAD_LEFT_TRIGGER] = 0.5f;
    assert_near(poll_left_trigger(), 0.5, 0);
}

TEST(a_pad_with_no_triggers_may_take_anothers_place_between_polls)
{
    fake_gamepad = (FakeGamepad){.connected = true, .axes[PAWL_GAMEPAD_LEFT_TRIGGER] = 1};
    assert_near(poll_left_trigger(), 1, 0);
    fake_gamepad = (FakeGamepad){.connected = true, .no_triggers = true, .guid = "other"};
    assert_near(poll_left_trigger(), 0, 0);
}

TEST(a_pad_with_no_mapping_gets_one_warning_however_often_it_is_plugged_in)
{
    for (int i = 0; i < 6; i++) {
        fake_gamepad = (FakeGamepad){.connected = i != 2, .unmapped = true};
        pawl_window_poll(fixture.window);
    }
    assert_int_equal(fixture.messages, 1);
    assert_contains(fixture.message, "\"Fake pad\" (" FAKE_GUID ")");
    assert_contains(fixture.message, "gamecontrollerdb.txt");
}

TEST(a_motion_sensor_gets_no_warning)
{
    fake_gamepad = (FakeGamepad){.connected = true, .unmapped = true, .no_buttons = true};
    pawl_window_poll(fixture.window);
    assert_int_equal(fixture.messages, 0);
}

static void open_another_window(const char *const *folders)
{
    pawl_window_destroy(pawl_window_create(
        &(PawlWindowDesc){.hidden = true,
                          .log = {.write = note_message, .least = PAWL_LOG_WARNING},
                          .gamepad_mapping_folders = folders},
        NULL));
    unsetenv("SDL_GAMECONTROLLERCONFIG");
    unsetenv("SDL_GAMECONTROLLERCONFIG_FILE");
    pawl_window_make_current(fixture.window);
}

TEST(mappings_come_from_the_games_folders_then_the_current_one_then_the_environment)
{
    TestPath data = scratch_path("data");
    TestPath here = scratch_path("here");
    TestPath before;
    assert_int_equal(mkdir(data.text, 0700), 0);
    assert_int_equal(mkdir(here.text, 0700), 0);
    scratch_file("data/gamecontrollerdb.txt", FAKE_GUID ",First,a:b1,");
    scratch_file("here/gamecontrollerdb.txt", FAKE_GUID ",Second,a:b2,");
    setenv("SDL_GAMECONTROLLERCONFIG_FILE", scratch_file("pads", FAKE_GUID ",Third,a:b3,").text,
           true);
    setenv("SDL_GAMECONTROLLERCONFIG", FAKE_GUID ",Fourth,a:b4,", true);
    assert_non_null(getcwd(before.text, sizeof before.text));
    assert_int_equal(chdir(here.text), 0);
    open_another_window((const char *[]){scratch_path("absent").text, data.text, NULL});
    assert_int_equal(chdir(before.text), 0);
    assert_string_equal(fake_desktop.gamepad_mappings,
                        FAKE_GUID ",First,a:b1,\n" FAKE_GUID ",Second,a:b2,\n" FAKE_GUID
                                  ",Third,a:b3,\n" FAKE_GUID ",Fourth,a:b4,\n");
    assert_int_equal(fixture.messages, 0);
}

TEST(a_byte_order_mark_comments_indents_and_carriage_returns_change_nothing)
{
    TestPath path =
        scratch_file("windows.txt", "\xEF\xBB\xBF" FAKE_GUID
                                    ",One,a:b1\r\n\r\n# Two\r\n  " FAKE_GUID ",Two,a:b2,\r\n");
    setenv("SDL_GAMECONTROLLERCONFIG_FILE", path.text, true);
    open_another_window(NULL);
    assert_string_equal(fake_desktop.gamepad_mappings,
                        FAKE_GUID ",One,a:b1,\n" FAKE_GUID ",Two,a:b2,\n");
}

TEST(a_checksum_in_the_guid_and_a_trigger_on_half_an_axis_are_put_as_glfw_reads_them)
{
    setenv("SDL_GAMECONTROLLERCONFIG",
           "03008fe4aaaa0000bbbb000011010000,Pad,dpup:-a1,lefttrigger:+a3,righttrigger:-a3,", true);
    open_another_window(NULL);
    assert_string_equal(fake_desktop.gamepad_mappings,
                        FAKE_GUID ",Pad,dpup:-a1,lefttrigger:+a3,righttrigger:-a3~,\n");
}

TEST(mappings_that_cannot_be_read_are_named)
{
    setenv("SDL_GAMECONTROLLERCONFIG_FILE", scratch_path("absent.txt").text, true);
    open_another_window(NULL);
    assert_contains(fixture.message, "absent.txt");
    setenv("SDL_GAMECONTROLLERCONFIG", "Pad,a:b1", true);
    open_another_window(NULL);
    assert_contains(fixture.message, "SDL_GAMECONTROLLERCONFIG holds no gamepad mapping");
}

int run_gamepad_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_trigger_that_the_mapping_lacks_is_at_rest,
                                        open_with_no_pad, unplug_and_close),
        cmocka_unit_test_setup_teardown(a_real_trigger_can_be_pulled_exactly_half_way,
                                        open_with_no_pad, unplug_and_close),
        cmocka_unit_test_setup_teardown(
            a_pad_with_no_triggers_may_take_anothers_place_between_polls, open_with_no_pad,
            unplug_and_close),
        cmocka_unit_test_setup_teardown(
            a_pad_with_no_mapping_gets_one_warning_however_often_it_is_plugged_in, open_with_no_pad,
            unplug_and_close),
        cmocka_unit_test_setup_teardown(a_motion_sensor_gets_no_warning, open_with_no_pad,
                                        unplug_and_close),
        cmocka_unit_test_setup_teardown(
            mappings_come_from_the_games_folders_then_the_current_one_then_the_environment,
            open_with_no_pad, unplug_and_close),
        cmocka_unit_test_setup_teardown(
            a_byte_order_mark_comments_indents_and_carriage_returns_change_nothing,
            open_with_no_pad, unplug_and_close),
        cmocka_unit_test_setup_teardown(
            a_checksum_in_the_guid_and_a_trigger_on_half_an_axis_are_put_as_glfw_reads_them,
            open_with_no_pad, unplug_and_close),
        cmocka_unit_test_setup_teardown(mappings_that_cannot_be_read_are_named, open_with_no_pad,
                                        unplug_and_close),
    };
    return cmocka_run_group_tests_name("gamepads", tests, NULL, NULL);
}
