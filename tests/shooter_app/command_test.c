/* The real program, from its command line. */
#include "driver.h"

#include <signal.h>
#include <string.h>

static void expect_refusal(const char *option, const char *file, int status, const char *words)
{
    GameProcess game;
    game_start(&game, (const char *[]){shooter_program, "--frames", "1", option, file, NULL});
    assert_int_equal(game_finish(&game, 0), status);
    assert_contains(game.output.data, file);
    assert_contains(game.output.data, words);
    game_free(&game);
}

TEST(a_bad_file_is_refused_with_place_cause_and_exit_status)
{
    expect_refusal("--", scratch_path("absent.json").text, 2, "No such file");
    expect_refusal("--", write_level("cut.json", "{'brushes': [").text, 1, "line 1");
    expect_refusal("--", write_level("odd.json", "{'entities': [{'type': 'dor'}]}").text, 1,
                   "$.entities[0]");
    expect_refusal("--replay", write_level("odd.replay", arena).text, 1, "replay");
    expect_refusal("--record", scratch_path("absent/out.replay").text, 2, "cannot write");
}

TEST(the_program_answers_real_keys_without_a_sound_device_and_keeps_its_recording_when_terminated)
{
    display_start();
    TestPath shot = scratch_path("shot.png");
    TestPath replay = scratch_path("terminated.replay");
    GameProcess game;
    game_start(&game,
               (const char *[]){"env", "ALSOFT_DRIVERS=wave", /* with no file to write, it fails */
                                shooter_program, write_level("arena.json", arena).text, "--size",
                                "256x144", "--data-dir", data_path("").text, "--screenshot",
                                shot.text, "--record", replay.text, "--verbose", NULL});
    game_expect(&game, "the window is open");
    xdotool("keydown w");
    game_expect(&game, "+8 shells");
    xdotool("keyup w");
    assert_int_equal(game_finish(&game, SIGTERM), 0);
    const char *warning = strstr(game.output.data, "warning: there is no audio device");
    assert_non_null(warning);
    assert_null(strstr(warning + 1, "warning"));
    assert_null(strstr(game.output.data, "AL lib"));
    game_free(&game);
    run_tool("%s replay verify %s", pawl_program, replay.text);
    PawlImage image;
    assert_true(pawl_image_load(&image, shot.text, NULL, NULL));
    assert_int_equal(image.width, 256);
    pawl_image_free(&image);
}

int run_command_tests(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_bad_file_is_refused_with_place_cause_and_exit_status),
        GAME_TEST(
            the_program_answers_real_keys_without_a_sound_device_and_keeps_its_recording_when_terminated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
