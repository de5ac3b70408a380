#include "fake_glfw.h"
#include "fixture.h"
#include "window/gl.h"

#include <stdlib.h>
#include <time.h>

typedef struct Heard {
    PawlDeviceEvent items[256];
    size_t count;
} Heard;

static void keep(Heard *heard, PawlDeviceEvents events)
{
    for (size_t i = 0; i < events.count; i++) {
        assert_true(heard->count < PAWL_COUNT(heard->items));
        heard->items[heard->count++] = events.items[i];
    }
}

static int count_events(const Heard *heard, PawlDeviceEventType type, int code, bool down)
{
    int count = 0;
    for (const PawlDeviceEvent *event = heard->items; event < heard->items + heard->count;
         event++) {
        count +=
            event->type == type && event->code == code && event->down == down && !event->repeat;
    }
    return count;
}

static Heard poll_until(PawlDeviceEventType type, int code, bool down)
{
    Heard heard = {0};
    for (int tries = 0; count_events(&heard, type, code, down) == 0; tries++) {
        assert_true(tries < 30000);
        keep(&heard, pawl_window_poll(fixture.window));
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    return heard;
}

/* All that has happened so far: X delivers in order, so it is all in once a last key is. */
static Heard drain(void)
{
    xdotool("key F12");
    return poll_until(PAWL_DEVICE_KEY, PAWL_KEY_F12, false);
}

static const PawlDeviceEvent *last_of(const Heard *heard, PawlDeviceEventType type)
{
    size_t i = heard->count;
    while (i > 0 && heard->items[i - 1].type != type) {
        i--;
    }
    assert_true(i > 0);
    return &heard->items[i - 1];
}

static PawlVec2 total_look(const Heard *heard)
{
    PawlVec2 total = pawl_vec2(0, 0);
    for (size_t i = 0; i < heard->count; i++) {
        total = heard->items[i].type == PAWL_DEVICE_MOUSE_LOOK
                    ? glms_vec2_add(total, heard->items[i].delta)
                    : total;
    }
    return total;
}

TEST(a_tapped_key_counts_as_down_until_the_next_poll)
{
    xdotool("key Escape");
    poll_until(PAWL_DEVICE_KEY, PAWL_KEY_ESCAPE, true);
    assert_true(pawl_window_key_down(fixture.window, PAWL_KEY_ESCAPE));
    drain();
    pawl_window_poll(fixture.window);
    assert_false(pawl_window_key_down(fixture.window, PAWL_KEY_ESCAPE));
}

TEST(taps_between_two_polls_all_arrive_in_order)
{
    xdotool("mousemove 30 40 key --delay 25 w a w click 3");
    Heard heard = drain();
    assert_int_equal(count_events(&heard, PAWL_DEVICE_KEY, PAWL_KEY_W, true), 2);
    assert_int_equal(count_events(&heard, PAWL_DEVICE_KEY, PAWL_KEY_W, false), 2);
    int order[8] = {0};
    size_t presses = 0;
    for (size_t i = 0; i < heard.count && presses < PAWL_COUNT(order); i++) {
        if (heard.items[i].down && heard.items[i].type != PAWL_DEVICE_FOCUS) {
            order[presses++] = heard.items[i].code;
        }
    }
    int expected[8] = {PAWL_KEY_W, PAWL_KEY_A, PAWL_KEY_W, PAWL_MOUSE_RIGHT, PAWL_KEY_F12};
    assert_memory_equal(order, expected, sizeof order);
}

TEST(clicks_and_the_wheel_are_placed_in_framebuffer_pixels_at_any_scale)
{
    static const float scales[] = {2, 1.25f, 1};
    for (size_t i = 0; i < PAWL_COUNT(scales); i++) {
        fake_display_scale = scales[i];
        drain();
        xdotool("mousemove %zu 90 click 1 click 4", 190 + i);
        Heard heard = drain();
        assert_near(pawl_window_scale(fixture.window), scales[i], 1e-6);
        assert_int_equal(pawl_window_size(fixture.window).width, WIDTH);
        assert_near(last_of(&heard, PAWL_DEVICE_MOUSE_BUTTON)->position.x, 190 + i, 0.01);
        assert_near(last_of(&heard, PAWL_DEVICE_MOUSE_BUTTON)->position.y, 90, 0.01);
        assert_near(last_of(&heard, PAWL_DEVICE_WHEEL)->delta.y, 1, 0);
    }
}

TEST(losing_the_focus_releases_keys_frees_the_mouse_and_rests_the_gamepad)
{
    fake_gamepad = (FakeGamepad){.connected = true, .buttons[PAWL_GAMEPAD_A] = true};
    xdotool("keydown w keydown Alt_L");
    drain();
    pawl_window_capture_mouse(fixture.window, true);
    assert_true(pawl_window_key_down(fixture.window, PAWL_KEY_W));

    PawlWindow *other =
        pawl_window_create(&(PawlWindowDesc){"other", .width = 50, .height = 50}, NULL);
    Heard heard = poll_until(PAWL_DEVICE_FOCUS, 0, false);
    xdotool("keyup w keyup Alt_L");
    pawl_window_destroy(other);
    fake_gamepad = (FakeGamepad){0};

    assert_int_equal(count_events(&heard, PAWL_DEVICE_KEY, PAWL_KEY_W, false), 1);
    assert_int_equal(count_events(&heard, PAWL_DEVICE_KEY, PAWL_KEY_LEFT_ALT, false), 1);
    assert_int_equal(count_events(&heard, PAWL_DEVICE_GAMEPAD_BUTTON, PAWL_GAMEPAD_A, false), 1);
    assert_false(pawl_window_key_down(fixture.window, PAWL_KEY_W));
    assert_false(pawl_window_mouse_captured(fixture.window));
    assert_false(pawl_window_focused(fixture.window));
    pawl_window_make_current(fixture.window);
    start_frame();
    finish_frame();
}

TEST(capturing_the_mouse_never_snaps_the_view)
{
    for (int round = 0; round < 20; round++) {
        xdotool("mousemove 900 %d mousemove_relative 3 0", 50 + round);
        pawl_window_capture_mouse(fixture.window, true);
        Heard heard = drain();
        assert_near(glms_vec2_norm(total_look(&heard)), 0, 0);
        xdotool("mousemove_relative 1 0");
        xdotool("mousemove_relative -- 7 -4");
        heard = drain();
        assert_near(total_look(&heard).x, 8, 0);
        assert_near(total_look(&heard).y, -4, 0);
        pawl_window_capture_mouse(fixture.window, false);
        drain();
    }
}

TEST(resizing_or_moving_the_window_never_snaps_the_view)
{
    static const char *const changes[] = {"windowsize 60 40", "windowmove 300 200",
                                          "windowsize 400 300", "windowmove 0 0"};
    pawl_window_capture_mouse(fixture.window, true);
    drain();
    for (size_t i = 0; i < PAWL_COUNT(changes); i++) {
        xdotool("getwindowfocus %s", changes[i]);
        Heard heard = drain();
        assert_near(glms_vec2_norm(total_look(&heard)), 0, 0);
        heard = drain();
        assert_near(glms_vec2_norm(total_look(&heard)), 0, 0);
        xdotool("mousemove_relative -- 7 -4");
        heard = drain();
        assert_near(total_look(&heard).x, 7, 0);
    }
}

TEST(keys_are_physical_and_labels_follow_the_layout)
{
    static const char *const layouts[][3] = {{"fr", "Z", "Y"}, {"de", "W", "Z"}, {"us", "W", "Y"}};
    for (size_t i = 0; i < PAWL_COUNT(layouts); i++) {
        drain();
        run_tool("setxkbmap %s", layouts[i][0]);
        close_fixture(NULL);
        open_fixture(NULL);
        xdotool("key 25"); /* X's code for the key above S */
        Heard heard = drain();
        assert_int_equal(count_events(&heard, PAWL_DEVICE_KEY, PAWL_KEY_W, true), 1);
        assert_string_equal(pawl_window_key_label(fixture.window, PAWL_KEY_W).text, layouts[i][1]);
        assert_string_equal(pawl_window_key_label(fixture.window, PAWL_KEY_Y).text, layouts[i][2]);
        assert_string_equal(pawl_window_key_label(fixture.window, PAWL_KEY_1).text, "1");
        assert_string_equal(pawl_window_key_label(fixture.window, PAWL_KEY_SPACE).text, "Space");
    }
}

TEST(every_key_name_leads_back_to_its_key)
{
    for (int key = 0; key < PAWL_KEY_COUNT; key++) {
        if (pawl_key_name(key)) {
            assert_int_equal(pawl_key_from_name(pawl_key_name(key)), key);
        }
    }
    assert_string_equal(pawl_key_name(PAWL_KEY_RIGHT_BRACKET), "]");
    assert_string_equal(pawl_key_name(PAWL_KEY_PAD_EQUAL), "Pad =");
    assert_string_equal(pawl_key_name(PAWL_KEY_MENU), "Menu");
    assert_int_equal(pawl_key_from_name("Any"), PAWL_KEY_NONE);
    assert_null(pawl_key_name(PAWL_KEY_COUNT));
}

TEST(a_gamepad_reports_changes_only_and_lets_go_when_unplugged)
{
    drain();
    fake_gamepad =
        (FakeGamepad){true, {[PAWL_GAMEPAD_START] = true}, {[PAWL_GAMEPAD_RIGHT_TRIGGER] = 0.75f}};
    PawlDeviceEvents events = pawl_window_poll(fixture.window);
    assert_int_equal(events.count, 3);
    assert_true(events.items[0].type == PAWL_DEVICE_GAMEPAD && events.items[0].down);
    assert_true(events.items[1].code == PAWL_GAMEPAD_START && events.items[1].down);
    assert_near(events.items[2].value, 0.75, 0);
    assert_int_equal(pawl_window_poll(fixture.window).count, 0);

    fake_gamepad = (FakeGamepad){0};
    events = pawl_window_poll(fixture.window);
    assert_int_equal(events.count, 3);
    assert_true(events.items[0].code == PAWL_GAMEPAD_START && !events.items[0].down);
    assert_near(events.items[1].value, 0, 0);
    assert_true(events.items[2].type == PAWL_DEVICE_GAMEPAD && !events.items[2].down);
}

static void wait_for_width(int width)
{
    for (int tries = 0; pawl_window_size(fixture.window).width != width; tries++) {
        assert_true(tries < 100);
        drain();
    }
}

TEST(fullscreen_fills_the_screen_and_leaving_it_brings_the_size_back)
{
    pawl_window_set_fullscreen(fixture.window, true);
    wait_for_width(1280);
    assert_true(pawl_window_fullscreen(fixture.window));
    pawl_window_set_fullscreen(fixture.window, false);
    wait_for_width(WIDTH);
    assert_int_equal(pawl_window_size(fixture.window).height, HEIGHT);
}

TEST(opengl_errors_are_counted_and_a_bad_shader_is_named)
{
    PawlError error = {0};
    assert_int_equal(
        pawl_gl_program(&(PawlProgramDesc){"sky", NULL, "void main() {}", "nonsense"}, &error), 0);
    assert_string_equal(error.path, "sky");
    assert_contains(error.message, "fragment shader");
    assert_int_equal(pawl_window_gl_errors(fixture.window), 0);
    glEnable(0);
    assert_int_equal(pawl_window_gl_errors(fixture.window), 1);
    assert_contains(fixture.message, "OpenGL error");
}

TEST(with_no_display_there_is_an_error_and_no_window)
{
    char display[32];
    display_start();
    pawl_format(display, sizeof display, "%s", getenv("DISPLAY"));
    unsetenv("DISPLAY");
    PawlError error = {0};
    PawlWindow *window = pawl_window_create(&(PawlWindowDesc){0}, &error);
    setenv("DISPLAY", display, true);
    assert_null(window);
    assert_int_equal(error.cause, PAWL_CAUSE_SYSTEM);
    assert_contains(error.message, "DISPLAY");
}

TEST(each_of_two_windows_gets_its_own_input_whichever_is_polled_first)
{
    PawlWindow *second =
        pawl_window_create(&(PawlWindowDesc){.title = "second", .width = 50, .height = 50}, NULL);
    poll_until(PAWL_DEVICE_FOCUS, 0, false);
    xdotool("mousemove 10 10 key a");
    Heard first_heard = {0};
    Heard second_heard = {0};
    for (int tries = 0; !count_events(&second_heard, PAWL_DEVICE_KEY, PAWL_KEY_A, false); tries++) {
        assert_true(tries < 3000);
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
        keep(&first_heard, pawl_window_poll(fixture.window));
        keep(&second_heard, pawl_window_poll(second));
    }
    pawl_window_destroy(second);
    pawl_window_make_current(fixture.window);
    assert_int_equal(count_events(&second_heard, PAWL_DEVICE_KEY, PAWL_KEY_A, true), 1);
    assert_int_equal(count_events(&first_heard, PAWL_DEVICE_KEY, PAWL_KEY_A, true), 0);
}

TEST(a_window_gives_its_own_picture_and_errors_while_another_is_current)
{
    pawl_canvas_clear(fixture.canvas, pawl_rgb(0xff0000));
    PawlWindow *second = pawl_window_create(&(PawlWindowDesc){.hidden = true}, NULL);
    glClearColor(0, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(0);
    assert_true(pawl_window_read_pixels(fixture.window, &fixture.picture, NULL));
    assert_pixel(5, 5, 0xff0000);
    assert_int_equal(pawl_window_gl_errors(fixture.window), 0);
    assert_int_equal(glGetError(), GL_INVALID_ENUM);
    pawl_window_destroy(second);
    pawl_window_make_current(fixture.window);
}

TEST(debug_output_is_off_until_the_program_or_the_environment_asks)
{
    assert_false(glIsEnabled(GL_DEBUG_OUTPUT_SYNCHRONOUS));
    for (int by_environment = 0; by_environment < 2; by_environment++) {
        setenv("PAWL_DEBUG_GL", by_environment ? "1" : "", true);
        PawlWindow *window = pawl_window_create(&(PawlWindowDesc){.hidden = true,
                                                                  .log.write = note_message,
                                                                  .debug_gl = !by_environment},
                                                NULL);
        unsetenv("PAWL_DEBUG_GL");
        fixture.message[0] = 0;
        glEnable(0);
        assert_contains(fixture.message, "glEnable");
        pawl_window_destroy(window);
    }
    pawl_window_make_current(fixture.window);
}

#define IN_A_NEW_WINDOW(test) cmocka_unit_test_setup_teardown(test, open_fixture, close_fixture)

int run_window_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_display_there_is_an_error_and_no_window),
        cmocka_unit_test(every_key_name_leads_back_to_its_key),
        IN_A_NEW_WINDOW(a_tapped_key_counts_as_down_until_the_next_poll),
        IN_A_NEW_WINDOW(taps_between_two_polls_all_arrive_in_order),
        IN_A_NEW_WINDOW(clicks_and_the_wheel_are_placed_in_framebuffer_pixels_at_any_scale),
        IN_A_NEW_WINDOW(losing_the_focus_releases_keys_frees_the_mouse_and_rests_the_gamepad),
        IN_A_NEW_WINDOW(capturing_the_mouse_never_snaps_the_view),
        IN_A_NEW_WINDOW(resizing_or_moving_the_window_never_snaps_the_view),
        IN_A_NEW_WINDOW(keys_are_physical_and_labels_follow_the_layout),
        IN_A_NEW_WINDOW(a_gamepad_reports_changes_only_and_lets_go_when_unplugged),
        IN_A_NEW_WINDOW(fullscreen_fills_the_screen_and_leaving_it_brings_the_size_back),
        IN_A_NEW_WINDOW(opengl_errors_are_counted_and_a_bad_shader_is_named),
        IN_A_NEW_WINDOW(each_of_two_windows_gets_its_own_input_whichever_is_polled_first),
        IN_A_NEW_WINDOW(a_window_gives_its_own_picture_and_errors_while_another_is_current),
        IN_A_NEW_WINDOW(debug_output_is_off_until_the_program_or_the_environment_asks),
    };
    return cmocka_run_group_tests_name("window", tests, NULL, NULL);
}
