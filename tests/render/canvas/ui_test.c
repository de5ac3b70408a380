#include "fixture.h"

/* Three rows: the buttons a and b; a slider; a toggle and a choice. */
typedef struct Menu {
    PawlUi *ui;
    bool covered;
    int a, b;
    float volume;
    bool on;
    int choice;
    const char *highlighted;
} Menu;

static Menu menu;

static int open_menu(void **state)
{
    (void)state;
    menu = (Menu){pawl_ui_create(fixture.canvas, NULL), .volume = 0.5f};
    return menu.ui == NULL;
}

static int close_menu(void **state)
{
    (void)state;
    pawl_ui_destroy(menu.ui);
    return 0;
}

static bool note(PawlWidget widget, const char *name)
{
    menu.highlighted = widget.highlighted ? name : menu.highlighted;
    return widget.activated;
}

static void frame(const PawlDeviceEvent *events, size_t count)
{
    pawl_canvas_begin(fixture.canvas);
    pawl_canvas_scale(fixture.canvas, pawl_vec2(0, 0), 2);
    pawl_ui_begin(menu.ui, (PawlDeviceEvents){events, count}, 0.05f);
    pawl_ui_enable(menu.ui, !menu.covered);
    menu.highlighted = "";
    menu.a += note(pawl_ui_button(menu.ui, "a", pawl_rect(0, 0, 40, 10)), "a");
    menu.b += note(pawl_ui_button(menu.ui, "b", pawl_rect(50, 0, 40, 10)), "b");
    note(pawl_ui_slider(menu.ui, "volume", pawl_rect(0, 15, 80, 10), &menu.volume, 0.1f), "volume");
    note(pawl_ui_toggle(menu.ui, "on", pawl_rect(0, 30, 40, 10), &menu.on), "on");
    note(pawl_ui_choice(menu.ui, "choice", pawl_rect(50, 30, 40, 10), &menu.choice, 3), "choice");
    pawl_ui_end(menu.ui);
}

/* They all arrive in one poll, and enough frames follow to hand them out. */
static void play(const PawlDeviceEvent *events, size_t count)
{
    frame(NULL, 0);
    frame(events, count);
    for (size_t i = 0; i < count; i++) {
        frame(NULL, 0);
    }
}

#define EVENTS(...)                                                                                \
    (PawlDeviceEvent[])                                                                            \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }
#define PLAY(...) play(EVENTS(__VA_ARGS__), PAWL_COUNT((EVENTS(__VA_ARGS__))))

static PawlDeviceEvent mouse(bool down, float x, float y)
{
    return (PawlDeviceEvent){PAWL_DEVICE_MOUSE_BUTTON, PAWL_MOUSE_LEFT, down, .position = {{x, y}}};
}

static PawlDeviceEvent move_to(float x, float y)
{
    return (PawlDeviceEvent){PAWL_DEVICE_MOUSE_MOVE, .position = {{x, y}}};
}

static PawlDeviceEvent key(PawlKey code)
{
    return (PawlDeviceEvent){PAWL_DEVICE_KEY, code, true};
}

static PawlDeviceEvent stick_down(float value)
{
    return (PawlDeviceEvent){PAWL_DEVICE_GAMEPAD_AXIS, PAWL_GAMEPAD_LEFT_Y, .value = value};
}

TEST(every_click_of_a_slow_frame_counts)
{
    PLAY(mouse(true, 10, 10), mouse(false, 10, 10), mouse(true, 110, 10), mouse(false, 110, 10),
         mouse(true, 10, 10), mouse(false, 10, 10));
    assert_int_equal(menu.a, 2);
    assert_int_equal(menu.b, 1);
}

TEST(a_press_that_ends_elsewhere_or_with_the_focus_lost_is_no_click)
{
    PLAY(mouse(true, 10, 10), mouse(false, 110, 10));
    PLAY(mouse(true, 10, 10), (PawlDeviceEvent){PAWL_DEVICE_FOCUS}, mouse(false, 10, 10));
    assert_int_equal(menu.a + menu.b, 0);
}

TEST(disabled_widgets_take_nothing)
{
    menu.covered = true;
    PLAY(mouse(true, 10, 10), mouse(false, 10, 10), key(PAWL_KEY_ENTER));
    assert_int_equal(menu.a, 0);
    assert_string_equal(menu.highlighted, "");
}

TEST(arrows_go_to_the_nearest_widget_and_wrap_at_the_top)
{
    PLAY(key(PAWL_KEY_RIGHT), key(PAWL_KEY_ENTER));
    assert_int_equal(menu.b, 1);
    PLAY(key(PAWL_KEY_RIGHT), key(PAWL_KEY_UP));
    assert_string_equal(menu.highlighted, "choice");
    PLAY(key(PAWL_KEY_TAB));
    assert_string_equal(menu.highlighted, "a");
    PLAY(key(PAWL_KEY_LEFT_SHIFT), key(PAWL_KEY_TAB), key(PAWL_KEY_TAB), key(PAWL_KEY_SPACE));
    assert_true(menu.on);
}

TEST(left_and_right_change_a_slider_or_a_choice_instead_of_leaving_it)
{
    PLAY(key(PAWL_KEY_DOWN), key(PAWL_KEY_RIGHT), key(PAWL_KEY_RIGHT));
    assert_near(menu.volume, 0.7, 1e-5);
    assert_string_equal(menu.highlighted, "volume");
    pawl_ui_focus(menu.ui, "choice");
    PLAY(key(PAWL_KEY_LEFT));
    assert_int_equal(menu.choice, 2);
    PLAY(key(PAWL_KEY_ENTER));
    assert_int_equal(menu.choice, 0);
}

TEST(a_slider_follows_a_drag_beyond_its_ends)
{
    PLAY(mouse(true, 40, 40));
    assert_near(menu.volume, 0.25, 1e-5);
    PLAY(move_to(199, 5));
    assert_near(menu.volume, 1, 0);
    PLAY(mouse(false, 80, 5), move_to(0, 40));
    assert_near(menu.volume, 0.5, 1e-5);
}

TEST(a_stick_steps_once_however_it_trembles_and_repeats_when_held)
{
    PLAY(stick_down(0.12f), stick_down(0.55f), stick_down(0.45f), stick_down(0.55f));
    assert_string_equal(menu.highlighted, "volume");
    for (int i = 0; i < 5; i++) {
        frame(NULL, 0);
    }
    PLAY(stick_down(0), (PawlDeviceEvent){PAWL_DEVICE_GAMEPAD_BUTTON, PAWL_GAMEPAD_A, true});
    assert_true(menu.on);
}

static float scroll_after(PawlScroll *scroll, PawlDeviceEvent event)
{
    pawl_canvas_begin(fixture.canvas);
    pawl_ui_begin(menu.ui, (PawlDeviceEvents){&event, 1}, 2);
    pawl_ui_scroll(menu.ui, scroll, pawl_rect(0, 0, 100, 80), 500);
    pawl_ui_end(menu.ui);
    return scroll->offset;
}

TEST(scrolling_follows_wheel_drag_and_keys_within_the_content)
{
    PawlScroll scroll = {0};
    assert_near(scroll_after(&scroll, (PawlDeviceEvent){PAWL_DEVICE_WHEEL, .delta = {{0, 5}}}), 0,
                0);
    assert_near(scroll_after(&scroll, (PawlDeviceEvent){PAWL_DEVICE_WHEEL, .delta = {{0, -2}}}), 20,
                0.01);
    scroll_after(&scroll, mouse(true, 50, 70));
    assert_near(scroll_after(&scroll, mouse(false, 50, 10)), 80, 0.01);
    assert_near(scroll_after(&scroll, key(PAWL_KEY_END)), 420, 0.01);
    assert_near(scroll_after(&scroll, key(PAWL_KEY_UP)), 410, 0.01);
}

#define WITH_A_MENU(test) cmocka_unit_test_setup_teardown(test, open_menu, close_menu)

int run_ui_tests(void)
{
    const struct CMUnitTest tests[] = {
        WITH_A_MENU(every_click_of_a_slow_frame_counts),
        WITH_A_MENU(a_press_that_ends_elsewhere_or_with_the_focus_lost_is_no_click),
        WITH_A_MENU(disabled_widgets_take_nothing),
        WITH_A_MENU(arrows_go_to_the_nearest_widget_and_wrap_at_the_top),
        WITH_A_MENU(left_and_right_change_a_slider_or_a_choice_instead_of_leaving_it),
        WITH_A_MENU(a_slider_follows_a_drag_beyond_its_ends),
        WITH_A_MENU(a_stick_steps_once_however_it_trembles_and_repeats_when_held),
        WITH_A_MENU(scrolling_follows_wheel_drag_and_keys_within_the_content),
    };
    return cmocka_run_group_tests_name("ui", tests, open_fixture, close_fixture);
}
