/* Text and the clipboard, with real key events. Keys are named by X's codes, so by their place. */
#include "host_tests.h"

#include <signal.h>

#define KEY_Q "24"
#define KEY_E "26"
#define KEY_LEFT_BRACKET "34"
#define KEY_V "55"
#define KEY_PERIOD "60"

typedef struct Form {
    char text[64];
} Form;

static void run_form(PawlHost *host)
{
    Form *form = host->state;
    pawl_menu_begin(host->menu, NULL);
    pawl_menu_text_field(host->menu, "Name", form->text, sizeof form->text);
    pawl_menu_end(host->menu);
}

static void collect_text(PawlHost *host)
{
    Form *form = host->state;
    for (size_t i = 0; i < host->events.count; i++) {
        const PawlDeviceEvent *event = &host->events.items[i];
        bool pasted = event->type == PAWL_DEVICE_EDIT && event->code == PAWL_EDIT_PASTE;
        Form before = *form;
        pawl_format(form->text, sizeof form->text, "%s%s", before.text,
                    pasted ? pawl_window_clipboard(host->window) : event->text);
    }
}

/* The layout changes while the window is open, as when a player switches it. */
static PawlHost *open_with_layout(void (*frame)(PawlHost *), const char *layout)
{
    PawlHost *host =
        open_host(&(PawlHostDesc){.frame = frame, .state_size = sizeof(Form)}, WORDS(NULL));
    xdotool("mousemove 2 2");
    await_input(host);
    run_tool("setxkbmap %s", layout);
    await_input(host);
    return host;
}

static void expect_text_and_close(PawlHost *host, const char *expected)
{
    await_input(host);
    Form form = *(Form *)host->state;
    run_tool("setxkbmap us");
    assert_int_equal(pawl_host_close(host), 0);
    assert_string_equal(form.text, expected);
}

TEST(keys_type_what_the_layout_says_with_dead_keys_and_without_shortcuts)
{
    static const char *const cases[][3] = {
        {"us", KEY_Q " Shift_L+" KEY_E " Control_L+" KEY_Q " Tab", "qE"},
        {"fr", KEY_Q " " KEY_LEFT_BRACKET " " KEY_E, "a\u00ea"},
        {"de", KEY_LEFT_BRACKET " ISO_Level3_Shift+" KEY_E, "\u00fc\u20ac"},
        {"ru", KEY_Q " Shift_L+" KEY_Q, "\u0439\u0419"},
    };
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        PawlHost *host = open_with_layout(collect_text, cases[i][0]);
        xdotool("key %s", cases[i][1]);
        expect_text_and_close(host, cases[i][2]);
    }
}

TEST(paste_is_where_the_layout_has_v_or_else_where_a_us_keyboard_does)
{
    static const char *const cases[][3] = {
        {"us", "Control_L+" KEY_V, "pasted"},  {"us", "Shift_L+Insert", "pasted"},
        {"ru", "Control_L+" KEY_V, "pasted"},  {"us dvorak", "Control_L+" KEY_PERIOD, "pasted"},
        {"us dvorak", "Control_L+" KEY_V, ""},
    };
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        PawlHost *host = open_with_layout(collect_text, cases[i][0]);
        pawl_window_set_clipboard(host->window, "pasted");
        xdotool("key %s", cases[i][1]);
        expect_text_and_close(host, cases[i][2]);
    }
}

static void start_probe_with_clipboard(GameProcess *probe, const char *text)
{
    display_start();
    game_start(probe,
               (const char *[]){probe_program, "--verbose", "--size=1x1", "--copy", text, NULL});
    game_expect(probe, "the window is open");
}

TEST(a_text_field_takes_typing_and_what_another_program_copied)
{
    GameProcess probe;
    start_probe_with_clipboard(&probe, "ph\u1edf \U0001f35c");
    PawlHost *host = open_with_layout(run_form, "us");
    xdotool("key Return a space Control_L+" KEY_V " Return");
    expect_text_and_close(host, "a ph\u1edf \U0001f35c");
    assert_int_equal(game_finish(&probe, SIGTERM), 0);
    game_free(&probe);
}

TEST(a_clipboard_that_is_not_utf8_reads_as_empty)
{
    GameProcess probe;
    start_probe_with_clipboard(&probe, "caf\351");
    PawlHost *host = open_host(&(PawlHostDesc){0}, WORDS(NULL));
    assert_string_equal(pawl_window_clipboard(host->window), "");
    assert_int_equal(pawl_host_close(host), 0);
    assert_int_equal(game_finish(&probe, SIGTERM), 0);
    game_free(&probe);
}

int run_typing_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_type_what_the_layout_says_with_dead_keys_and_without_shortcuts),
        cmocka_unit_test(paste_is_where_the_layout_has_v_or_else_where_a_us_keyboard_does),
        cmocka_unit_test(a_text_field_takes_typing_and_what_another_program_copied),
        cmocka_unit_test(a_clipboard_that_is_not_utf8_reads_as_empty),
    };
    return cmocka_run_group_tests_name("typing", tests, NULL, NULL);
}
