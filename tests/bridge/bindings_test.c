#include "menu_driver.h"

#include <pawl/bridge.h>

#include <jansson.h>
#include <string.h>

enum { DASH = PAWL_ACTION_GAME, NEXT_WEAPON };

static PawlControls controls;
static PawlBindings bindings;
static PawlSettings settings;
static PawlScreenResult seen;

static void screen(PawlMenu *menu)
{
    PawlScreenResult result = pawl_bindings_screen(&bindings, menu);
    seen.changed |= result.changed;
    seen.closed |= result.closed;
}

static void start(void)
{
    PawlKinds *kinds = pawl_kinds_create(&(PawlKindsDesc){.game = "test"});
    pawl_kinds_add_action(kinds, "dash");
    pawl_kinds_add_action(kinds, "next_weapon");
    pawl_controls_init(&controls);
    pawl_bind_defaults(&controls);
    pawl_bindings_init(&bindings, &controls, kinds);
    pawl_kinds_destroy(kinds);
    assert_true(pawl_bindings_add(
        &bindings, &(PawlCommand){.action = DASH, .controls = {"Q", "Pad Y"}}, NULL));
    settings = (PawlSettings){0};
    pawl_settings_add_bindings(&settings, &bindings);
    seen = (PawlScreenResult){0};
    show(screen);
}

#define assert_control(action, on_pad, label)                                                      \
    assert_string_equal(pawl_action_label(driver.window, &controls, action, on_pad).text, label)

static PawlIssues read_text(const char *text)
{
    PawlIssues issues = {0};
    PawlJson root;
    assert_true(pawl_json_parse(&root, quoted(text), strlen(text), &issues));
    pawl_settings_read(&settings, &root);
    pawl_json_free(&root);
    return issues;
}

TEST(a_registry_action_is_listed_and_rebound_with_no_code_of_the_game)
{
    start();
    choose("Next weapon");
    press_key(PAWL_KEY_N);
    assert_control(NEXT_WEAPON, false, "N");
    assert_true(seen.changed);
}

TEST(rebinding_on_one_device_leaves_the_other)
{
    start();
    choose("Dash");
    press_pad(PAWL_GAMEPAD_LEFT_BUMPER);
    assert_control(DASH, true, "Left Bumper");
    assert_control(DASH, false, "Q");
}

TEST(a_hidden_command_leaves_the_screen_and_keeps_its_controls)
{
    start();
    pawl_bindings_hide(&bindings, DASH, true);
    run_frames(2);
    assert_false(pawl_ui_activate(driver.ui, "Dash"));
    assert_control(DASH, false, "Q");
    choose("Next weapon");
    press_key(PAWL_KEY_N);
    assert_control(NEXT_WEAPON, false, "N");
}

TEST(the_wheel_can_be_bound)
{
    start();
    choose("Dash");
    send_event((PawlDeviceEvent){.type = PAWL_DEVICE_WHEEL, .delta.y = 1});
    assert_control(DASH, false, "Wheel Up");
}

TEST(taking_the_only_control_of_another_action_swaps_them)
{
    start();
    choose("Dash");
    press_key(PAWL_KEY_SPACE);
    assert_control(DASH, false, "Space");
    assert_control(PAWL_ACTION_JUMP, false, "Q");
    assert_false(bindings.awaiting);
}

TEST(binding_b_does_not_leave_the_screen)
{
    start();
    choose("Dash");
    press_pad(PAWL_GAMEPAD_B);
    assert_control(DASH, true, "Pad B");
    assert_false(seen.closed);
    assert_true(pawl_ui_has_focus(driver.ui, "Dash"));
}

TEST(escape_start_and_waiting_cancel)
{
    start();
    choose("Dash");
    press_key(PAWL_KEY_ESCAPE);
    choose("Dash");
    press_pad(PAWL_GAMEPAD_START);
    choose("Dash");
    run_frames(101);
    assert_false(bindings.awaiting);
    assert_false(seen.changed);
    assert_false(seen.closed);
}

TEST(resetting_asks_first_and_keeps_the_look_settings)
{
    start();
    pawl_bindings_rebind(&bindings, DASH, pawl_key_control(PAWL_KEY_F));
    pawl_apply_look_settings(&controls, &(PawlStandardSettings){.invert = true});
    choose("Reset controls");
    choose("Keep mine");
    assert_control(DASH, false, "F");
    choose("Reset controls");
    choose("Reset");
    assert_control(DASH, false, "Q");
    assert_true(controls.invert_pitch);
}

TEST(an_unused_action_is_neither_listed_nor_bound)
{
    start();
    pawl_bindings_add(&bindings, &(PawlCommand){.action = PAWL_ACTION_USE, .unused = true}, NULL);
    run_frames(1);
    assert_false(pawl_ui_shows(driver.ui, "Use"));
    assert_control(PAWL_ACTION_USE, false, "");
}

TEST(a_wrong_command_is_refused_with_its_cause)
{
    const struct {
        PawlCommand command;
        const char *cause;
    } cases[] = {
        {{.action = DASH, .controls = {"Pad Z"}}, "no control is named \"Pad Z\""},
        {{.action = PAWL_SLOT(0)}, "needs a key"},
        {{.action = PAWL_SLOT(0), .key = "jump"}, "two commands have the key \"jump\""},
    };
    start();
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        PawlError error;
        assert_false(pawl_bindings_add(&bindings, &cases[i].command, &error));
        assert_contains(error.message, cases[i].cause);
    }
    assert_control(DASH, false, "Q");
}

TEST(a_wrong_name_in_the_file_costs_only_its_command)
{
    start();
    PawlIssues issues = read_text("{'bindings': {'dash': ['F', 'Nope'], 'nextWeapon': ['N']}}");
    assert_issue(&issues, PAWL_ERROR, "$.bindings.dash[1]", "no control is named \"Nope\"");
    assert_control(DASH, false, "Q");
    assert_control(NEXT_WEAPON, false, "N");
    pawl_issues_free(&issues);
}

TEST(a_touch_button_outlasts_the_file_and_rebinding)
{
    const PawlControl touch = {.device = PAWL_DEVICE_TOUCH, .code = 1};
    start();
    pawl_controls_bind(&controls, touch, PAWL_ACTION_JUMP);
    pawl_bindings_init(&bindings, &controls, NULL);
    assert_int_equal(read_text("{'bindings': {'jump': ['J']}}").count, 0);
    pawl_bindings_rebind(&bindings, PAWL_ACTION_JUMP, pawl_key_control(PAWL_KEY_K));
    pawl_controls_set(&controls, touch, 1);
    assert_int_equal(pawl_controls_take(&controls, 1).held, PAWL_ACTION_BIT(PAWL_ACTION_JUMP));
}

TEST(whatever_is_bound_is_read_again_the_same)
{
    start();
    PawlRandom random = pawl_random_seed(1, 0);
    for (int round = 0; round < 200; round++) {
        const PawlControl choices[] = {
            pawl_key_control(PAWL_KEY_A + pawl_random_below(&random, 26)),
            pawl_mouse_control(pawl_random_below(&random, 3)),
            pawl_pad_control(pawl_random_below(&random, 6))};
        pawl_bindings_rebind(&bindings, pawl_random_below(&random, NEXT_WEAPON + 1),
                             choices[round % 3]);
        json_t *written = pawl_settings_write(&settings, NULL);
        pawl_bindings_reset(&bindings);
        PawlIssues issues = {0};
        pawl_settings_read(&settings, &(PawlJson){.value = written, .issues = &issues});
        json_t *again = pawl_settings_write(&settings, NULL);
        assert_true(json_equal(written, again));
        json_decref(written);
        json_decref(again);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_registry_action_is_listed_and_rebound_with_no_code_of_the_game),
        cmocka_unit_test(rebinding_on_one_device_leaves_the_other),
        cmocka_unit_test(a_hidden_command_leaves_the_screen_and_keeps_its_controls),
        cmocka_unit_test(the_wheel_can_be_bound),
        cmocka_unit_test(taking_the_only_control_of_another_action_swaps_them),
        cmocka_unit_test(binding_b_does_not_leave_the_screen),
        cmocka_unit_test(escape_start_and_waiting_cancel),
        cmocka_unit_test(resetting_asks_first_and_keeps_the_look_settings),
        cmocka_unit_test(an_unused_action_is_neither_listed_nor_bound),
        cmocka_unit_test(a_wrong_command_is_refused_with_its_cause),
        cmocka_unit_test(a_wrong_name_in_the_file_costs_only_its_command),
        cmocka_unit_test(a_touch_button_outlasts_the_file_and_rebinding),
        cmocka_unit_test(whatever_is_bound_is_read_again_the_same),
    };
    return cmocka_run_group_tests(tests, driver_open, driver_close);
}
