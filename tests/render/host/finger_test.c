/* Fingers on a button, queued as a page queues them. */
#include "host_tests.h"

#include "platform/window.h"

static int activations;
static bool highlighted;

static void frame(PawlHost *host)
{
    PawlWidget button = pawl_ui_button(host->ui, "go", pawl_rect(0, 0, 50, 50));
    activations += button.activated;
    highlighted = button.highlighted;
}

static PawlHost *open_with_button(void)
{
    PawlHost *host = open_host(&(PawlHostDesc){.frame = frame}, WORDS("--size=100x50"));
    assert_true(pawl_host_frame(host));
    activations = 0;
    return host;
}

static void finger(PawlHost *host, int number, bool down, float x)
{
    pawl_queue_finger(host->window, (PawlDeviceEvent){.type = PAWL_DEVICE_FINGER,
                                                      .code = number,
                                                      .down = down,
                                                      .position = pawl_vec2(x, 25)});
}

static void settle(PawlHost *host)
{
    for (int i = 0; i < 5; i++) {
        assert_true(pawl_host_frame(host));
    }
}

TEST(a_tap_within_one_frame_clicks_and_leaves_nothing_highlighted)
{
    PawlHost *host = open_with_button();
    finger(host, 7, true, 25);
    finger(host, 7, false, 25);
    settle(host);
    assert_int_equal(activations, 1);
    assert_false(highlighted);
    assert_int_equal(pawl_host_close(host), 0);
}

TEST(a_second_finger_does_not_disturb_the_first)
{
    PawlHost *host = open_with_button();
    finger(host, 1, true, 25);
    finger(host, 2, true, 75);
    finger(host, 2, false, 75);
    settle(host);
    assert_int_equal(activations, 0);
    finger(host, 1, false, 25);
    settle(host);
    assert_int_equal(activations, 1);
    assert_int_equal(pawl_host_close(host), 0);
}

int run_finger_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tap_within_one_frame_clicks_and_leaves_nothing_highlighted),
        cmocka_unit_test(a_second_finger_does_not_disturb_the_first),
    };
    return cmocka_run_group_tests_name("finger", tests, NULL, NULL);
}
