/* Devices to actions: made-up events, then real ones through a window. */
#include "windowed.h"

#include <pawl/bridge.h>

typedef struct Rig {
    PawlFeed feed;
    PawlControls controls;
    PawlWindow *window;
} Rig;

static Rig create_rig(void)
{
    Rig rig = {0};
    pawl_controls_init(&rig.controls);
    pawl_bind_defaults(&rig.controls);
    return rig;
}

static void send(Rig *rig, PawlDeviceEvent event)
{
    pawl_feed_controls(&rig->feed, &rig->controls, (PawlDeviceEvents){&event, 1});
}

static void tilt(Rig *rig, int gamepad, PawlGamepadAxis axis, float value)
{
    send(rig,
         (PawlDeviceEvent){PAWL_DEVICE_GAMEPAD_AXIS, axis, .gamepad = gamepad, .value = value});
}

static PawlInput take(Rig *rig)
{
    return pawl_controls_take(&rig->controls, 1);
}

TEST(a_tap_within_one_frame_is_one_press_and_one_release)
{
    Rig rig = create_rig();
    send(&rig, (PawlDeviceEvent){PAWL_DEVICE_KEY, PAWL_KEY_SPACE, true});
    send(&rig, (PawlDeviceEvent){PAWL_DEVICE_KEY, PAWL_KEY_SPACE, false});
    PawlInput input = take(&rig);
    assert_int_equal(input.pressed, PAWL_ACTION_BIT(PAWL_ACTION_JUMP));
    assert_int_equal(input.released, input.pressed);
    assert_int_equal(take(&rig).pressed, 0);
}

TEST(sticks_move_and_turn_the_way_that_they_are_pushed_and_a_worn_one_does_nothing)
{
    Rig rig = create_rig();
    for (PawlGamepadAxis axis = PAWL_GAMEPAD_LEFT_X; axis <= PAWL_GAMEPAD_RIGHT_Y; axis++) {
        tilt(&rig, 0, axis, axis % 2 ? -0.08f : 0.12f);
    }
    PawlInput input = take(&rig);
    assert_true(input.move.x == 0 && input.move.y == 0 && input.look.x == 0 && input.look.y == 0);
    assert_false(rig.feed.on_pad);
    tilt(&rig, 0, PAWL_GAMEPAD_LEFT_Y, -1);
    tilt(&rig, 0, PAWL_GAMEPAD_RIGHT_X, 0.7f);
    tilt(&rig, 0, PAWL_GAMEPAD_RIGHT_Y, -0.7f);
    input = take(&rig);
    assert_true(input.move.y > 0.98f && input.look.x < 0 && input.look.y > 0);
    assert_true(rig.feed.on_pad);
}

TEST(an_idle_second_pad_does_not_disturb_the_one_in_use)
{
    Rig rig = create_rig();
    pawl_controls_bind(&rig.controls, pawl_trigger_control(PAWL_GAMEPAD_RIGHT_TRIGGER),
                       PAWL_ACTION_GAME);
    tilt(&rig, 3, PAWL_GAMEPAD_LEFT_X, 1);
    tilt(&rig, 3, PAWL_GAMEPAD_RIGHT_TRIGGER, 0.6f);
    tilt(&rig, 0, PAWL_GAMEPAD_LEFT_X, 0.03f);
    tilt(&rig, 0, PAWL_GAMEPAD_RIGHT_TRIGGER, 0.01f);
    PawlInput input = take(&rig);
    assert_near(input.move.x, 1, 1e-4);
    assert_near(pawl_input_value(&input, PAWL_ACTION_GAME), 0.5, 0.01);
    tilt(&rig, 3, PAWL_GAMEPAD_RIGHT_TRIGGER, 0.1f);
    assert_int_equal(take(&rig).held, 0);
}

TEST(fractions_of_a_wheel_notch_add_up_to_one_tap)
{
    Rig rig = create_rig();
    pawl_controls_bind(&rig.controls, pawl_wheel_control(PAWL_WHEEL_DOWN), PAWL_ACTION_GAME);
    for (int i = 1; i <= 4; i++) {
        send(&rig, (PawlDeviceEvent){PAWL_DEVICE_WHEEL, .delta = {{0, -0.25f}}});
        PawlInput input = take(&rig);
        assert_int_equal(pawl_input_pressed(&input, PAWL_ACTION_GAME), i == 4);
        assert_int_equal(input.held, 0);
    }
}

TEST(a_pad_does_nothing_while_the_window_lacks_focus)
{
    Rig rig = create_rig();
    tilt(&rig, 0, PAWL_GAMEPAD_LEFT_X, 1);
    send(&rig, (PawlDeviceEvent){PAWL_DEVICE_FOCUS, .down = false});
    send(&rig, (PawlDeviceEvent){PAWL_DEVICE_GAMEPAD_BUTTON, PAWL_GAMEPAD_A, true});
    PawlInput input = take(&rig);
    assert_true(input.move.x == 0 && input.held == 0 && input.pressed == 0);
    send(&rig, (PawlDeviceEvent){PAWL_DEVICE_FOCUS, .down = true});
    assert_near(take(&rig).move.x, 1, 1e-4);
}

TEST(every_name_leads_back_to_its_control)
{
    int named = 0;
    for (PawlDevice device = PAWL_DEVICE_KEYBOARD; device <= PAWL_DEVICE_TOUCH; device++) {
        for (PawlControl control = {device, -1}; control.code < 400; control.code++) {
            PawlControl found = {0};
            if (pawl_control_name(control)) {
                assert_true(pawl_control_from_name(pawl_control_name(control), &found));
                assert_true(found.device == device && found.code == control.code);
                named++;
            }
        }
    }
    assert_true(named > 120);
    assert_string_equal(pawl_control_name(pawl_trigger_control(PAWL_GAMEPAD_RIGHT_TRIGGER)),
                        "Right Trigger");
    assert_false(pawl_control_from_name("Pedal", &(PawlControl){0}));
}

/* Feeds the window's events up to the poll that holds one of this type and state. */
static void await(Rig *rig, PawlDeviceEventType type, int code, bool down)
{
    double deadline = pawl_window_time(rig->window) + 60;
    for (bool arrived = false; !arrived;) {
        assert_true(pawl_window_time(rig->window) < deadline);
        PawlDeviceEvents events = pawl_window_poll(rig->window);
        pawl_feed_controls(&rig->feed, &rig->controls, events);
        for (size_t i = 0; i < events.count; i++) {
            arrived |= events.items[i].type == type && events.items[i].code == code &&
                       events.items[i].down == down;
        }
    }
}

/* Events arrive in order, so once a spare key's has, all that were sent before it have. */
static void settle(Rig *rig)
{
    xdotool("key F11");
    await(rig, PAWL_DEVICE_KEY, PAWL_KEY_F11, false);
}

static Rig open_rig(const char *layout)
{
    display_start();
    run_tool("setxkbmap %s", layout);
    Rig rig = create_rig();
    rig.window = pawl_window_create(&(PawlWindowDesc){"feed", .width = 200, .height = 200}, NULL);
    assert_non_null(rig.window);
    xdotool("search --sync --onlyvisible --name ^feed$ windowfocus --sync");
    settle(&rig);
    return rig;
}

TEST(keys_held_when_focus_goes_are_let_go_at_once_and_stay_so)
{
    Rig rig = open_rig("us");
    pawl_controls_bind(&rig.controls, pawl_key_control(PAWL_KEY_LEFT_ALT), PAWL_ACTION_SPRINT);
    xdotool("keydown w keydown Alt_L");
    settle(&rig);
    PawlInput input = take(&rig);
    assert_true(input.move.y == 1 && pawl_input_held(&input, PAWL_ACTION_SPRINT));

    PawlWindow *other =
        pawl_window_create(&(PawlWindowDesc){"other", .width = 50, .height = 50}, NULL);
    xdotool("search --sync --onlyvisible --name ^other$ windowfocus --sync");
    await(&rig, PAWL_DEVICE_FOCUS, 0, false);
    input = take(&rig);
    assert_true(input.move.y == 0 && input.held == 0);

    xdotool("keyup w keyup Alt_L search --name ^feed$ windowfocus --sync");
    settle(&rig);
    input = take(&rig);
    assert_true(input.move.y == 0 && input.held == 0 && input.pressed == 0);
    pawl_window_destroy(other);
    pawl_window_destroy(rig.window);
}

TEST(capturing_a_far_and_moving_pointer_never_turns_the_view)
{
    Rig rig = open_rig("us");
    for (int round = 0; round < 20; round++) {
        xdotool("mousemove 900 %d mousemove_relative 7 3", 100 + 30 * round);
        pawl_window_capture_mouse(rig.window, true);
        settle(&rig);
        PawlInput input = take(&rig);
        assert_true(input.look.x == 0 && input.look.y == 0);
        if (round % 5 == 0) {
            xdotool("mousemove_relative 1 0");
            settle(&rig);
            assert_true(fabsf(take(&rig).look.x) <= 0.0023f);
            xdotool("mousemove_relative 10 5");
            settle(&rig);
            input = take(&rig);
            assert_vec3_near(pawl_vec3(input.look.x, input.look.y, 0),
                             pawl_vec3(-0.022f, -0.011f, 0), 1e-5);
        }
        pawl_window_capture_mouse(rig.window, false);
    }
    pawl_window_destroy(rig.window);
}

TEST(movement_stays_under_the_same_fingers_and_prompts_follow_the_layout)
{
    /* X's codes for the keys that are W, A and Y on a US keyboard, and their letters elsewhere. */
    static const char *const layouts[][4] = {{"fr", "Z", "Q", "Y"}, {"de", "W", "A", "Z"}};
    for (size_t i = 0; i < PAWL_COUNT(layouts); i++) {
        Rig rig = open_rig(layouts[i][0]);
        pawl_controls_bind(&rig.controls, pawl_key_control(PAWL_KEY_Y), PAWL_ACTION_GAME);
        xdotool("keydown 25 keydown 38 keydown 29");
        settle(&rig);
        PawlInput input = take(&rig);
        xdotool("keyup 25 keyup 38 keyup 29");
        assert_true(input.move.x < -0.7f && input.move.y > 0.7f &&
                    pawl_input_held(&input, PAWL_ACTION_GAME));
        const PawlAction actions[] = {PAWL_ACTION_FORWARD, PAWL_ACTION_LEFT, PAWL_ACTION_GAME};
        for (size_t at = 0; at < PAWL_COUNT(actions); at++) {
            PawlKeyLabel label = pawl_action_label(rig.window, &rig.controls, actions[at], false);
            assert_string_equal(label.text, layouts[i][1 + at]);
        }
        PawlKeyLabel label = pawl_action_label(rig.window, &rig.controls, PAWL_ACTION_USE, true);
        assert_string_equal(label.text, "Pad X");
        pawl_window_destroy(rig.window);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tap_within_one_frame_is_one_press_and_one_release),
        cmocka_unit_test(
            sticks_move_and_turn_the_way_that_they_are_pushed_and_a_worn_one_does_nothing),
        cmocka_unit_test(an_idle_second_pad_does_not_disturb_the_one_in_use),
        cmocka_unit_test(fractions_of_a_wheel_notch_add_up_to_one_tap),
        cmocka_unit_test(a_pad_does_nothing_while_the_window_lacks_focus),
        cmocka_unit_test(every_name_leads_back_to_its_control),
        cmocka_unit_test(keys_held_when_focus_goes_are_let_go_at_once_and_stay_so),
        cmocka_unit_test(capturing_a_far_and_moving_pointer_never_turns_the_view),
        cmocka_unit_test(movement_stays_under_the_same_fingers_and_prompts_follow_the_layout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
