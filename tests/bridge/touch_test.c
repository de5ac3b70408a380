/* Fingers on a window of 432 x 216 pixels, in which a unit of the layout is a fifth of a pixel. */
#include "windowed.h"

#include <pawl/bridge/touch.h>

static PawlWindow *window;
static PawlControls controls;
static PawlBindings bindings;
static PawlTouchScreen touch;

static int open_window(void **state)
{
    (void)state;
    display_start();
    window =
        pawl_window_create(&(PawlWindowDesc){.width = 432, .height = 216, .hidden = true}, NULL);
    return !window;
}

static int close_window(void **state)
{
    (void)state;
    pawl_window_destroy(window);
    return 0;
}

static int reset(void **state)
{
    (void)state;
    pawl_controls_init(&controls);
    pawl_bind_defaults(&controls);
    pawl_bindings_init(&bindings, &controls, NULL);
    touch = (PawlTouchScreen){.bindings = &bindings, .actions = ~0u, .has_menu = true};
    return !pawl_bindings_add(
        &bindings,
        &(PawlCommand){.action = PAWL_ACTION_GAME, .key = "throw", .controls = {"Mouse Left"}},
        NULL);
}

static bool send(PawlDeviceEvent event)
{
    PawlDeviceEvents events = {.items = &event, .count = 1};
    pawl_feed_controls(&(PawlFeed){0}, &controls, events);
    return pawl_touch_feed(&touch, &controls, window, events);
}

static bool finger(int number, PawlFingerPhase phase, float x, float y)
{
    return send((PawlDeviceEvent){.type = PAWL_DEVICE_FINGER,
                                  .code = number,
                                  .down = phase != PAWL_FINGER_UP,
                                  .repeat = phase == PAWL_FINGER_MOVED,
                                  .position = pawl_vec2(x, y)});
}

TEST(the_stick_walks_at_its_rim_and_sprints_far_past_it)
{
    finger(1, PAWL_FINGER_DOWN, 60, 150);
    finger(1, PAWL_FINGER_MOVED, 60, 118);
    PawlInput input = pawl_controls_take(&controls, 1);
    assert_near(input.move.y, 1, 1e-4f);
    assert_int_equal(input.held, 0);
    finger(1, PAWL_FINGER_MOVED, 60, 90);
    assert_int_equal(pawl_controls_take(&controls, 1).held, PAWL_ACTION_BIT(PAWL_ACTION_SPRINT));
    finger(1, PAWL_FINGER_UP, 60, 90);
    assert_int_equal(pawl_controls_take(&controls, 1).held, 0);
}

TEST(the_large_button_is_the_left_mouse_buttons_command_and_aims_while_held)
{
    finger(1, PAWL_FINGER_DOWN, 360, 128);
    finger(1, PAWL_FINGER_MOVED, 260, 128);
    PawlInput input = pawl_controls_take(&controls, 1);
    assert_int_equal(input.held, PAWL_ACTION_BIT(PAWL_ACTION_GAME));
    assert_near(input.look.x, 500 * controls.look_sensitivity, 1e-3f);
}

TEST(a_finger_that_acts_as_the_mouse_presses_no_control)
{
    send((PawlDeviceEvent){.type = PAWL_DEVICE_MOUSE_BUTTON, .down = true, .by_finger = true});
    assert_int_equal(pawl_controls_take(&controls, 1).pressed, 0);
}

TEST(an_action_that_is_not_offered_has_no_button)
{
    touch.actions &= ~PAWL_ACTION_BIT(PAWL_ACTION_GAME);
    finger(1, PAWL_FINGER_DOWN, 360, 128);
    assert_int_equal(pawl_controls_take(&controls, 1).pressed, 0);
}

TEST(the_menu_is_asked_for_when_the_finger_lifts_from_its_button)
{
    assert_false(finger(1, PAWL_FINGER_DOWN, 412, 34));
    assert_true(finger(1, PAWL_FINGER_UP, 412, 34));
}

TEST(a_key_puts_the_touch_controls_away)
{
    finger(1, PAWL_FINGER_DOWN, 200, 100);
    finger(1, PAWL_FINGER_UP, 200, 100);
    assert_true(touch.in_use);
    send((PawlDeviceEvent){.type = PAWL_DEVICE_KEY, .code = PAWL_KEY_W, .down = true});
    assert_false(touch.in_use);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(the_stick_walks_at_its_rim_and_sprints_far_past_it, reset),
        cmocka_unit_test_setup(
            the_large_button_is_the_left_mouse_buttons_command_and_aims_while_held, reset),
        cmocka_unit_test_setup(a_finger_that_acts_as_the_mouse_presses_no_control, reset),
        cmocka_unit_test_setup(an_action_that_is_not_offered_has_no_button, reset),
        cmocka_unit_test_setup(the_menu_is_asked_for_when_the_finger_lifts_from_its_button, reset),
        cmocka_unit_test_setup(a_key_puts_the_touch_controls_away, reset),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
