/* A window on X11 and on a faked Wayland. */
#include "fake_glfw.h"
#include "fixture.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

static PawlWindow *window;

static void open_on(FakeDesktop desktop, PawlWindowDesc desc)
{
    display_start();
    pawl_window_destroy(window);
    fake_desktop = desktop;
    window = pawl_window_create(&desc, NULL);
    assert_non_null(window);
}

static int close_window(void **state)
{
    (void)state;
    pawl_window_destroy(window);
    window = NULL;
    fake_desktop = (FakeDesktop){0};
    return 0;
}

TEST(wayland_is_told_the_app_id)
{
    open_on((FakeDesktop){.wayland = true}, (PawlWindowDesc){.title = "Game", .app_id = "my-game"});
    assert_string_equal(fake_desktop.wayland_app_id, "my-game");
}

/* The screen is 1,280 pixels wide, and the window takes nine tenths. */
TEST(a_window_fits_a_doubled_screen_in_its_own_units)
{
    PawlWindowDesc desc = {.width = 2000, .height = 1000, .fit_screen = true};
    open_on((FakeDesktop){.monitor_scale = 2}, desc);
    assert_near(pawl_window_size(window).width, 1152, 1);
    open_on((FakeDesktop){.wayland = true, .monitor_scale = 2}, desc);
    assert_near(pawl_window_size(window).width, 576, 1);
}

TEST(only_x11_waits_for_the_display_which_wayland_may_never_end)
{
    for (int wayland = 0; wayland < 2; wayland++) {
        open_on((FakeDesktop){.wayland = wayland, .swap_interval = -1}, (PawlWindowDesc){0});
        assert_int_equal(fake_desktop.swap_interval, !wayland);
        pawl_window_set_fullscreen(window, true);
        assert_int_equal(fake_desktop.swap_interval, !wayland);
    }
}

TEST(on_wayland_frames_come_no_faster_than_the_display_shows_them)
{
    open_on((FakeDesktop){.wayland = true}, (PawlWindowDesc){.width = 16, .height = 16});
    double start = pawl_window_time(window);
    for (int frame = 0; frame <= 12; frame++) {
        pawl_window_present(window);
    }
    assert_true(pawl_window_time(window) - start >= 12 / 60.0);
}

TEST(on_wayland_fullscreen_takes_the_only_monitor)
{
    open_on((FakeDesktop){.wayland = true}, (PawlWindowDesc){.fullscreen = true});
    assert_true(fake_desktop.on_a_monitor);
}

TEST(on_wayland_fullscreen_leaves_the_choice_among_monitors_to_the_desktop)
{
    open_on((FakeDesktop){.wayland = true, .two_monitors = true},
            (PawlWindowDesc){.fullscreen = true});
    assert_false(fake_desktop.on_a_monitor);
    assert_true(fake_desktop.maximised);
    assert_true(pawl_window_fullscreen(window));
}

static bool has_frame(void)
{
    pawl_window_poll(window);
    return glfwGetWindowAttrib(glfwGetCurrentContext(), GLFW_DECORATED);
}

TEST(on_wayland_a_window_keeps_its_shape_until_the_desktop_has_restored_it)
{
    open_on((FakeDesktop){.wayland = true, .two_monitors = true},
            (PawlWindowDesc){.fullscreen = true});
    assert_false(has_frame());
    pawl_window_set_fullscreen(window, false);
    assert_false(pawl_window_fullscreen(window));
    assert_true(fake_desktop.asked_to_restore);
    assert_false(has_frame());
    fake_desktop.maximised = false;
    assert_true(has_frame());
}

int run_screen_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(wayland_is_told_the_app_id, close_window),
        cmocka_unit_test_teardown(a_window_fits_a_doubled_screen_in_its_own_units, close_window),
        cmocka_unit_test_teardown(only_x11_waits_for_the_display_which_wayland_may_never_end,
                                  close_window),
        cmocka_unit_test_teardown(on_wayland_frames_come_no_faster_than_the_display_shows_them,
                                  close_window),
        cmocka_unit_test_teardown(on_wayland_fullscreen_takes_the_only_monitor, close_window),
        cmocka_unit_test_teardown(
            on_wayland_fullscreen_leaves_the_choice_among_monitors_to_the_desktop, close_window),
        cmocka_unit_test_teardown(
            on_wayland_a_window_keeps_its_shape_until_the_desktop_has_restored_it, close_window),
    };
    return cmocka_run_group_tests_name("screens", tests, NULL, NULL);
}
