#include "world.h"

#include <math.h>
#include <string.h>

enum { KEY_W, KEY_UP, KEY_D, KEY_SPACE, KEY_ALT, KEY_1, KEY_2, JUMP_BUTTON };

static PawlControl key(int code)
{
    return (PawlControl){PAWL_DEVICE_KEYBOARD, code};
}

static const PawlControl pad_trigger = {PAWL_DEVICE_PAD, KEY_W};

static PawlControls bound_controls(void)
{
    PawlControls controls;
    pawl_controls_init(&controls);
    pawl_controls_bind(&controls, key(KEY_W), PAWL_ACTION_FORWARD);
    pawl_controls_bind(&controls, key(KEY_UP), PAWL_ACTION_FORWARD);
    pawl_controls_bind(&controls, key(KEY_D), PAWL_ACTION_RIGHT);
    pawl_controls_bind(&controls, key(KEY_SPACE), PAWL_ACTION_JUMP);
    pawl_controls_bind(&controls, key(KEY_ALT), PAWL_ACTION_SPRINT);
    pawl_controls_bind(&controls, key(KEY_1), PAWL_SLOT(0));
    pawl_controls_bind(&controls, key(KEY_2), PAWL_SLOT(1));
    pawl_controls_bind(&controls, pad_trigger, PAWL_ACTION_GAME);
    pawl_controls_bind(&controls, (PawlControl){PAWL_DEVICE_TOUCH, JUMP_BUTTON}, PAWL_ACTION_JUMP);
    controls.areas[0] = (PawlTouchArea){PAWL_TOUCH_STICK, {{0, 0}}, {{400, 600}}, .radius = 100};
    controls.areas[1] = (PawlTouchArea){PAWL_TOUCH_LOOK, {{400, 0}}, {{800, 600}}};
    controls.areas[2] =
        (PawlTouchArea){PAWL_TOUCH_BUTTON, {{700, 500}}, {{800, 600}}, .code = JUMP_BUTTON};
    controls.area_count = 3;
    return controls;
}

static void tap(PawlControls *controls, int code)
{
    pawl_controls_set(controls, key(code), 1);
    pawl_controls_set(controls, key(code), 0);
}

TEST(the_number_of_steps_does_not_depend_on_the_frame_rate)
{
    const int rates[] = {15, 30, 59, 60, 75, 144, 240, 1000};
    for (size_t i = 0; i < PAWL_COUNT(rates); i++) {
        PawlClock clock = {0};
        uint32_t steps = 0;
        for (int frame = 0; frame < rates[i] * 20; frame++) {
            pawl_clock_advance(&clock, 1.0 / rates[i]);
            while (pawl_clock_take_step(&clock)) {
                steps++;
            }
            assert_true(pawl_clock_fraction(&clock) >= 0 && pawl_clock_fraction(&clock) < 1);
        }
        assert_int_equal(steps, 1200);
    }
}

TEST(a_long_frame_is_capped_and_never_made_up_for)
{
    PawlClock clock = {0};
    assert_int_equal(pawl_clock_advance(&clock, 3600), 5);
    assert_int_equal(clock.dropped, 3600 * 60 - 5);
    assert_int_equal(pawl_clock_advance(&clock, 1.0 / 60), 1);
    for (uint32_t frame = 0, steps = 1; frame < 100; frame++) {
        steps = pawl_clock_advance(&clock, steps * 0.025);
        assert_in_range(steps, 1, 5);
    }
    assert_in_range(pawl_clock_advance(&clock, 1.0 / 60), 1, 1);
}

TEST(a_negative_or_non_finite_frame_adds_nothing)
{
    PawlClock clock = {0};
    pawl_clock_advance(&clock, 0.25 / 60);
    const double frames[] = {-1, NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < PAWL_COUNT(frames); i++) {
        assert_int_equal(pawl_clock_advance(&clock, frames[i]), 0);
        assert_near(pawl_clock_fraction(&clock), 0.25, 1e-6);
    }
}

TEST(a_hundred_presses_are_seen_a_hundred_times_at_any_frame_rate)
{
    const int rates[] = {240, 20};
    for (size_t i = 0; i < PAWL_COUNT(rates); i++) {
        PawlControls controls = bound_controls();
        PawlClock clock = {0};
        int presses = 0;
        int period = rates[i] / 5;
        for (int frame = 0; frame < 100 * period; frame++) {
            pawl_controls_set(&controls, key(KEY_SPACE), frame % period == 0);
            pawl_clock_advance(&clock, 1.0 / rates[i]);
            for (PawlInput input; pawl_controls_next_step(&controls, &clock, &input);) {
                presses += pawl_input_pressed(&input, PAWL_ACTION_JUMP);
            }
        }
        assert_int_equal(presses, 100);
    }
}

TEST(a_tap_within_one_poll_is_one_press_and_one_release_of_one_step)
{
    PawlControls controls = bound_controls();
    tap(&controls, KEY_SPACE);
    PawlInput input = pawl_controls_take(&controls, 1);
    assert_true(input.pressed == HOLD(JUMP) && input.released == HOLD(JUMP) && input.held == 0);
    assert_true(pawl_input_released(&input, PAWL_ACTION_JUMP) &&
                !pawl_input_released(&input, PAWL_ACTION_USE));
    input = pawl_controls_take(&controls, 1);
    assert_int_equal(input.pressed | input.released, 0);
}

TEST(of_two_keys_on_one_action_the_last_one_up_releases_it)
{
    PawlControls controls = bound_controls();
    pawl_controls_set(&controls, key(KEY_W), 1);
    pawl_controls_take(&controls, 1);
    pawl_controls_set(&controls, key(KEY_W), 1);
    pawl_controls_set(&controls, key(KEY_UP), 1);
    pawl_controls_set(&controls, key(KEY_W), 0);
    PawlInput input = pawl_controls_take(&controls, 1);
    assert_true(input.held == HOLD(FORWARD) && input.pressed == 0 && input.released == 0);
    pawl_controls_set(&controls, key(KEY_UP), 0);
    assert_int_equal(pawl_controls_take(&controls, 1).released, HOLD(FORWARD));
}

TEST(keys_and_stick_add_up_to_a_move_no_longer_than_one)
{
    PawlControls controls = bound_controls();
    pawl_controls_set(&controls, key(KEY_W), 1);
    pawl_controls_set_sticks(&controls, pawl_vec2(1, 0), pawl_vec2(0, 0));
    PawlInput input = pawl_controls_take(&controls, 1);
    assert_near(input.move.x, sqrt(0.5), 1e-6);
    assert_near(input.move.y, sqrt(0.5), 1e-6);
}

TEST(a_trigger_gives_a_value_and_does_not_chatter)
{
    PawlControls controls = bound_controls();
    pawl_controls_set(&controls, pad_trigger, 0.6f);
    PawlInput input = pawl_controls_take(&controls, 1);
    assert_near(pawl_input_value(&input, PAWL_ACTION_GAME), 0.6, 0.005);
    assert_false(pawl_input_held(&input, PAWL_ACTION_FORWARD));
    for (int i = 0; i < 10; i++) {
        pawl_controls_set(&controls, pad_trigger, i % 2 ? 0.21f : 0.19f);
        assert_int_equal(pawl_controls_take(&controls, 1).pressed, 0);
    }
}

TEST(the_last_slot_asked_for_wins)
{
    PawlControls controls = bound_controls();
    tap(&controls, KEY_2);
    tap(&controls, KEY_1);
    assert_int_equal(pawl_controls_take(&controls, 1).slot, 1);
    assert_int_equal(pawl_controls_take(&controls, 1).slot, 0);
}

TEST(losing_focus_releases_everything)
{
    PawlControls controls = bound_controls();
    pawl_controls_set(&controls, key(KEY_W), 1);
    pawl_controls_set(&controls, key(KEY_ALT), 1);
    pawl_controls_set_sticks(&controls, pawl_vec2(1, 0), pawl_vec2(1, 0));
    pawl_controls_touch(&controls, 1, PAWL_FINGER_DOWN, pawl_vec2(750, 550));
    pawl_controls_look(&controls, 50, 50);
    pawl_controls_clear(&controls);
    PawlInput input = pawl_controls_take(&controls, 1);
    const PawlInput still = {.released = HOLD(FORWARD) | HOLD(SPRINT) | HOLD(JUMP)};
    assert_false(pawl_row_diff(&pawl_input_type, &input, &still, NULL));
    pawl_controls_set(&controls, key(KEY_W), 1);
    assert_int_equal(pawl_controls_take(&controls, 1).pressed, HOLD(FORWARD));
}

TEST(a_pause_drops_time_edges_and_look_but_keeps_holds)
{
    PawlControls controls = bound_controls();
    PawlClock clock = {.paused = true};
    PawlInput input;
    pawl_controls_set(&controls, key(KEY_W), 1);
    tap(&controls, KEY_SPACE);
    pawl_controls_look(&controls, 100, 0);
    pawl_clock_advance(&clock, 1);
    assert_false(pawl_controls_next_step(&controls, &clock, &input));
    clock.paused = false;
    assert_int_equal(pawl_clock_advance(&clock, 1.0 / 60), 1);
    assert_true(pawl_controls_next_step(&controls, &clock, &input));
    assert_true(input.held == HOLD(FORWARD) && input.pressed == 0 && input.look.x == 0);
}

TEST(look_motion_waits_for_a_step_and_is_shared_among_a_frames_steps)
{
    PawlControls controls = bound_controls();
    PawlClock clock = {0};
    PawlInput input;
    pawl_controls_look(&controls, 100, 30);
    pawl_clock_advance(&clock, 0.5 / 60);
    assert_false(pawl_controls_next_step(&controls, &clock, &input));
    pawl_controls_look(&controls, 200, 0);
    assert_int_equal(pawl_clock_advance(&clock, 2.5 / 60), 3);
    while (pawl_controls_next_step(&controls, &clock, &input)) {
        assert_near(input.look.x, -0.22, 1e-6);
        assert_near(input.look.y, -0.022, 1e-6);
    }
    controls.invert_pitch = true;
    pawl_controls_look(&controls, 0, 10);
    assert_near(pawl_controls_take(&controls, 1).look.y, 0.022, 1e-6);
}

TEST(a_worn_stick_does_nothing_and_full_tilt_is_full_speed)
{
    PawlControls controls = bound_controls();
    pawl_controls_set_sticks(&controls, pawl_vec2(0.12f, -0.08f), pawl_vec2(0.12f, -0.08f));
    for (int step = 0; step < 600; step++) {
        PawlInput input = pawl_controls_take(&controls, 1);
        assert_true(glms_vec2_norm(input.move) == 0 && glms_vec2_norm(input.look) == 0);
    }
    controls.dead_zone = 0.05f;
    assert_true(pawl_controls_take(&controls, 1).move.x > 0);
    controls.dead_zone = 0.4f;
    pawl_controls_set_sticks(&controls, pawl_vec2(0, 1), pawl_vec2(1, 0));
    PawlInput input = pawl_controls_take(&controls, 1);
    assert_near(input.move.y, 1, 1e-6);
    assert_near(input.look.x, -3.2 / 60, 1e-6);
}

TEST(rebinding_a_held_key_releases_its_old_action)
{
    PawlControls controls = bound_controls();
    pawl_controls_set(&controls, key(KEY_W), 1);
    pawl_controls_unbind_action(&controls, PAWL_ACTION_JUMP, PAWL_DEVICE_KEYBOARD);
    pawl_controls_bind(&controls, key(KEY_W), PAWL_ACTION_JUMP);
    assert_int_equal(pawl_controls_take(&controls, 1).held, 0);
    tap(&controls, KEY_SPACE);
    assert_int_equal(pawl_controls_take(&controls, 1).pressed, 0);
    tap(&controls, KEY_W);
    assert_int_equal(pawl_controls_take(&controls, 1).pressed, HOLD(JUMP));
}

TEST(three_fingers_move_look_and_jump_at_once)
{
    PawlControls controls = bound_controls();
    pawl_controls_touch(&controls, 7, PAWL_FINGER_DOWN, pawl_vec2(350, 400));
    pawl_controls_touch(&controls, 8, PAWL_FINGER_DOWN, pawl_vec2(500, 300));
    pawl_controls_touch(&controls, 9, PAWL_FINGER_DOWN, pawl_vec2(750, 550));
    /* Both stray into the other's area, and keep their own roles. */
    pawl_controls_touch(&controls, 7, PAWL_FINGER_MOVED, pawl_vec2(470, 240));
    pawl_controls_touch(&controls, 8, PAWL_FINGER_MOVED, pawl_vec2(300, 300));
    PawlInput input = pawl_controls_take(&controls, 1);
    assert_near(input.move.x, 0.6, 1e-6);
    assert_near(input.move.y, 0.8, 1e-6);
    assert_near(input.look.x, 0.44, 1e-6);
    assert_int_equal(input.pressed, HOLD(JUMP));

    pawl_controls_touch(&controls, 10, PAWL_FINGER_DOWN, pawl_vec2(760, 560));
    pawl_controls_touch(&controls, 9, PAWL_FINGER_UP, pawl_vec2(0, 0));
    pawl_controls_touch(&controls, 7, PAWL_FINGER_UP, pawl_vec2(470, 240));
    input = pawl_controls_take(&controls, 1);
    assert_true(input.held == HOLD(JUMP) && glms_vec2_norm(input.move) == 0 && input.look.x == 0);
    pawl_controls_touch(&controls, 10, PAWL_FINGER_UP, pawl_vec2(760, 560));
    assert_int_equal(pawl_controls_take(&controls, 1).released, HOLD(JUMP));
}

TEST(blending_turns_the_short_way_and_eases_a_stair)
{
    PawlBlend blend;
    pawl_blend_teleport(&blend, (PawlPose){{{0, 0, 0}}, .yaw = 3});
    assert_near(pawl_blend_at(&blend, 0.5f).yaw, 3, 0);
    const PawlPose up = {{{2, 0.3f, 0}}, .yaw = -3};
    pawl_blend_push(&blend, up, 0.3f);
    assert_near(pawl_blend_at(&blend, 0.5f).position.x, 1, 1e-6);
    assert_near(pawl_blend_at(&blend, 0.5f).yaw, PAWL_PI, 1e-5);
    for (int step = 1; step < 6; step++) {
        pawl_blend_push(&blend, up, 0);
    }
    assert_near(pawl_blend_at(&blend, 1).position.y, 0.3 * (1 - exp(-1)), 1e-4);
}

TEST(blending_eases_a_stair_going_down)
{
    PawlBlend blend;
    pawl_blend_teleport(&blend, (PawlPose){0});
    for (int step = 0; step < 6; step++) {
        pawl_blend_push(&blend, (PawlPose){.position.y = -0.3f}, step ? 0 : -0.3f);
    }
    assert_near(pawl_blend_at(&blend, 1).position.y, -0.3 * (1 - exp(-1)), 1e-4);
}

static PawlScript *parse_script(const char *text, PawlIssues *issues)
{
    PawlKinds *kinds = plain_kinds();
    assert_int_equal(pawl_kinds_add_action(kinds, "dash"), PAWL_ACTION_GAME);
    PawlScript *script = pawl_script_parse(quoted(text), strlen(text), kinds, issues);
    pawl_kinds_destroy(kinds);
    return script;
}

TEST(a_script_presses_an_action_once_however_many_lines_hold_it)
{
    PawlIssues issues = {0};
    PawlScript *script =
        parse_script("\xEF\xBB\xBF{'steps':2,'hold':['dash'],'slot':2}\r\n\r\n{'steps':0}\n{'steps'"
                     ":1.0,'hold':['dash'],'move':[0,3],'look':[0.1,0]}\n{'steps':1}",
                     &issues);
    assert_non_null(script);
    PawlInput inputs[5];
    size_t count = 0;
    while (count < 5 && pawl_script_next(script, &inputs[count])) {
        count++;
    }
    assert_true(count == 4);
    assert_true(inputs[0].pressed == HOLD(GAME) && inputs[0].slot == 3);
    assert_true(!inputs[1].pressed && !inputs[1].slot && !inputs[2].pressed);
    assert_true(inputs[2].move.y == 1 && inputs[2].look.x == 0.1f && inputs[3].move.y == 0);
    assert_int_equal(inputs[3].released, HOLD(GAME));
    pawl_script_destroy(script);
}

TEST(every_fault_of_a_script_is_reported_by_line)
{
    PawlIssues issues = {0};
    assert_null(parse_script("{'steps':1,'hold':['jmup']}\n{'Steps':1}\n{'steps':'3'}\n{'steps':1,}"
                             "\n{'steps':5000000}\n{'steps':5000000}",
                             &issues));
    assert_issue(&issues, PAWL_ERROR, "line 1: $.hold[0]", "did you mean \"jump\"");
    assert_issue(&issues, PAWL_WARNING, "line 2: $.Steps", "did you mean \"steps\"");
    assert_issue(&issues, PAWL_ERROR, "line 2: $.steps", "missing");
    assert_issue(&issues, PAWL_ERROR, "line 3: $.steps", "in quotes");
    assert_issue(&issues, PAWL_ERROR, "line 4, column 12", "trailing comma");
    assert_issue(&issues, PAWL_ERROR, "line 6: $.steps", "limit");
    assert_null(parse_script(" \n", &issues));
    assert_issue(&issues, PAWL_ERROR, "", "empty");
    pawl_issues_free(&issues);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_number_of_steps_does_not_depend_on_the_frame_rate),
        cmocka_unit_test(a_long_frame_is_capped_and_never_made_up_for),
        cmocka_unit_test(a_negative_or_non_finite_frame_adds_nothing),
        cmocka_unit_test(a_hundred_presses_are_seen_a_hundred_times_at_any_frame_rate),
        cmocka_unit_test(a_tap_within_one_poll_is_one_press_and_one_release_of_one_step),
        cmocka_unit_test(of_two_keys_on_one_action_the_last_one_up_releases_it),
        cmocka_unit_test(keys_and_stick_add_up_to_a_move_no_longer_than_one),
        cmocka_unit_test(a_trigger_gives_a_value_and_does_not_chatter),
        cmocka_unit_test(the_last_slot_asked_for_wins),
        cmocka_unit_test(losing_focus_releases_everything),
        cmocka_unit_test(a_pause_drops_time_edges_and_look_but_keeps_holds),
        cmocka_unit_test(look_motion_waits_for_a_step_and_is_shared_among_a_frames_steps),
        cmocka_unit_test(a_worn_stick_does_nothing_and_full_tilt_is_full_speed),
        cmocka_unit_test(rebinding_a_held_key_releases_its_old_action),
        cmocka_unit_test(three_fingers_move_look_and_jump_at_once),
        cmocka_unit_test(blending_turns_the_short_way_and_eases_a_stair),
        cmocka_unit_test(blending_eases_a_stair_going_down),
        cmocka_unit_test(a_script_presses_an_action_once_however_many_lines_hold_it),
        cmocka_unit_test(every_fault_of_a_script_is_reported_by_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
