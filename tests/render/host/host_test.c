/* The life of a program: options, callbacks, folders, settings and ending. */
#include "host_tests.h"

#include <pawl/cli.h>

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static char calls[128];

static void note(const char *call)
{
    size_t length = strlen(calls);
    pawl_format(calls + length, sizeof calls - length, "%s%s", length ? " " : "", call);
}

static bool note_prepare(PawlHost *host)
{
    note(host->window ? "prepare-with-a-window" : "prepare");
    return !host->options.file;
}

static bool note_start(PawlHost *host)
{
    note(host->menu ? "start" : "start-too-early");
    return true;
}

static void note_frame(PawlHost *host)
{
    int *count = host->state;
    note(pawl_path("frame%d", (*count)++).text);
}

static void note_save(PawlHost *host)
{
    (void)host;
    note("save");
}

static void note_stop(PawlHost *host)
{
    (void)host;
    note("stop");
}

static int run_noting(const char *word)
{
    const PawlHostDesc desc = {.accepts = PAWL_HOST_FILE,
                               .prepare = note_prepare,
                               .start = note_start,
                               .frame = note_frame,
                               .save = note_save,
                               .stop = note_stop,
                               .state_size = sizeof(int)};
    const char *words[] = {"game", "--size=64x64", word};
    calls[0] = 0;
    display_start();
    return pawl_host_run(&desc, PAWL_COUNT(words), (char **)words);
}

TEST(the_callbacks_run_in_order_on_zeroed_state)
{
    assert_int_equal(run_noting("--frames=2"), 0);
    assert_string_equal(calls, "prepare start frame0 frame1 save stop");
}

TEST(a_refused_file_opens_no_window_saves_nothing_and_is_a_failure)
{
    assert_int_equal(run_noting("bad.json"), 1);
    assert_string_equal(calls, "prepare stop");
}

TEST(help_and_wrong_usage_run_no_callback)
{
    assert_int_equal(run_noting("--usage"), 0);
    assert_string_equal(calls, "");
    assert_int_equal(run_noting("--frames=none"), 2);
    assert_string_equal(calls, "");
}

TEST(a_program_gets_the_options_that_it_accepts_and_its_own)
{
    static int lives;
    static struct poptOption own[] = {{.longName = "lives", .argInfo = POPT_ARG_INT, .arg = &lives},
                                      POPT_TABLEEND};
    PawlHost *host =
        open_host(&(PawlHostDesc){.accepts = PAWL_HOST_SEED | PAWL_HOST_FILE, .options = own},
                  WORDS("--lives=3", "--seed=18446744073709551615", "level.json"));
    assert_int_equal(lives, 3);
    assert_true(host->options.seed == UINT64_MAX);
    assert_string_equal(host->options.file, "level.json");
    assert_string_equal(host->program, "game");
    assert_int_equal(pawl_host_close(host), 0);
}

TEST(an_option_that_the_program_would_ignore_is_refused_and_left_out_of_its_help)
{
    static const char *const words[] = {"--seed", "--record", "--replay", "--data-dir", "level"};
    GameProcess help;
    game_start(&help, (const char *[]){hello_program, "--help", NULL});
    assert_int_equal(game_finish(&help, 0), 0);
    assert_contains(help.output.data, "--screenshot");
    for (size_t i = 0; i < PAWL_COUNT(words); i++) {
        assert_null(strstr(help.output.data, words[i]));
        GameProcess game;
        game_start(&game, (const char *[]){hello_program, "--frames=1", words[i], "1", NULL});
        game_expect(&game, words[i][0] == '-' ? words[i] : "expected no operands");
        assert_int_equal(game_finish(&game, 0), 2);
        game_free(&game);
    }
    game_free(&help);
}

TEST(the_first_example_draws_its_ball_at_the_mouse_silently_and_creates_no_folder)
{
    TestPath data = scratch_path("unused-data-home");
    TestPath shot = scratch_path("hello.png");
    setenv("XDG_DATA_HOME", data.text, true);
    display_start();
    xdotool("mousemove 200 150");
    GameProcess game;
    game_start(&game, (const char *[]){hello_program, "--size=320x200", "--frames=2",
                                       "--screenshot", shot.text, NULL});
    assert_int_equal(game_finish(&game, 0), 0);
    assert_int_equal(game.output.size, 0);
    assert_false(pawl_path_exists(data.text));
    PawlImage picture;
    assert_true(pawl_image_load(&picture, shot.text, NULL, NULL));
    assert_memory_equal(pawl_image_pixel(&picture, 200, 150), "\xff\xc9\x33", 3);
    assert_memory_equal(pawl_image_pixel(&picture, 5, 195), "\x20\x30\x40", 3);
    pawl_image_free(&picture);
    game_free(&game);
}

TEST(stored_files_go_to_a_folder_named_after_the_program)
{
    static const char *const entries[] = {"score", NULL};
    setenv("XDG_DATA_HOME", scratch_path("data-home").text, true);
    PawlHost *host = open_host(&(PawlHostDesc){.data_entries = entries}, WORDS(NULL));
    assert_true(pawl_data_folder_write(&host->data, "score", "9", 1, NULL));
    assert_int_equal(pawl_host_close(host), 0);
    assert_true(pawl_path_exists(scratch_path("data-home/pawl/game/score").text));
}

TEST(a_saved_file_is_reported_in_one_frame)
{
    TestPath file = scratch_path("level.json");
    PawlHost *host = open_host(&(PawlHostDesc){.accepts = PAWL_HOST_FILE}, WORDS(file.text));
    assert_true(pawl_file_write(file.text, "{}", 2, NULL));
    int saves = 0;
    for (int frame = 0; frame < 30; frame++) {
        assert_true(pawl_host_frame(host));
        saves += host->file_saved;
    }
    assert_int_equal(saves, 1);
    assert_int_equal(pawl_host_close(host), 0);
}

static void take_keys_if_asked(PawlHost *host)
{
    host->keys_taken = *(bool *)host->state;
}

static void press_f11(PawlHost *host)
{
    PawlDeviceEvent press = {.type = PAWL_DEVICE_KEY, .code = PAWL_KEY_F11, .down = true};
    assert_true(pawl_host_poll(host));
    host->events = (PawlDeviceEvents){.items = &press, .count = 1};
    pawl_host_draw(host);
    pawl_host_present(host);
}

TEST(f11_changes_the_programs_own_setting_unless_it_has_taken_the_keys)
{
    static bool taken = true;
    static PawlHostSettings stored;
    PawlHost *host =
        open_host(&(PawlHostDesc){.frame = take_keys_if_asked, .state = &taken}, WORDS(NULL));
    host->settings = &stored;
    press_f11(host);
    assert_false(stored.fullscreen);
    assert_false(host->settings_changed);
    taken = false;
    press_f11(host);
    assert_true(stored.fullscreen);
    assert_true(host->settings_changed);
    assert_true(pawl_window_fullscreen(host->window));
    assert_int_equal(pawl_host_close(host), 0);
}

TEST(a_signal_or_a_lost_display_saves_once)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, 0};
    display_start();
    for (size_t i = 0; i < PAWL_COUNT(signals); i++) {
        GameProcess game;
        game_start(&game, (const char *[]){probe_program, "--verbose", "--size=64x64", NULL});
        game_expect(&game, "the window is open");
        if (!signals[i]) {
            xdotool("search --name ^Probe windowkill");
        }
        assert_int_equal(game_finish(&game, signals[i]), !signals[i]);
        const char *saving = strstr(game.output.data, "saving");
        assert_non_null(saving);
        assert_null(strstr(saving + 1, "saving"));
        game_free(&game);
    }
}

int run_host_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_callbacks_run_in_order_on_zeroed_state),
        cmocka_unit_test(a_refused_file_opens_no_window_saves_nothing_and_is_a_failure),
        cmocka_unit_test(help_and_wrong_usage_run_no_callback),
        cmocka_unit_test(a_program_gets_the_options_that_it_accepts_and_its_own),
        cmocka_unit_test(
            an_option_that_the_program_would_ignore_is_refused_and_left_out_of_its_help),
        cmocka_unit_test(
            the_first_example_draws_its_ball_at_the_mouse_silently_and_creates_no_folder),
        cmocka_unit_test(stored_files_go_to_a_folder_named_after_the_program),
        cmocka_unit_test(a_saved_file_is_reported_in_one_frame),
        cmocka_unit_test(f11_changes_the_programs_own_setting_unless_it_has_taken_the_keys),
        cmocka_unit_test(a_signal_or_a_lost_display_saves_once),
    };
    return cmocka_run_group_tests_name("host", tests, NULL, NULL);
}
