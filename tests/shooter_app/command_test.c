/* The real program, from its command line. */
#include "shooter_driver.h"

#include <signal.h>
#include <string.h>

static void expect_refusal(const char *option, const char *file, int status, const char *words)
{
    GameProcess process;
    game_start(&process, (const char *[]){shooter_program, "--frames", "1", option, file, NULL});
    assert_int_equal(game_finish(&process, 0), status);
    assert_contains(process.output.data, file);
    assert_contains(process.output.data, words);
    game_free(&process);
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
    GameProcess process;
    game_start(&process,
               (const char *[]){"env", "ALSOFT_DRIVERS=wave", /* with no file to write, it fails */
                                shooter_program, write_level("arena.json", arena).text, "--size",
                                "256x144", "--data-dir", data_path("").text, "--screenshot",
                                shot.text, "--record", replay.text, "--verbose", NULL});
    game_expect(&process, "the window is open");
    xdotool("keydown w");
    game_expect(&process, "+8 shells");
    xdotool("keyup w");
    assert_int_equal(game_finish(&process, SIGTERM), 0);
    const char *warning = strstr(process.output.data, "warning: there is no audio device");
    assert_non_null(warning);
    while ((warning = strstr(warning + 1, "warning: "))) { /* the level's proof may add some */
        const char *line = warning;
        while (line[-1] != '\n') {
            line--;
        }
        const char *file = strstr(line, "arena.json");
        assert_true(file && file < warning);
    }
    assert_null(strstr(process.output.data, "AL lib"));
    game_free(&process);
    run_tool("%s replay verify %s", pawl_program, replay.text);
    PawlImage image;
    assert_true(pawl_image_load(&image, shot.text, NULL, NULL));
    assert_int_equal(image.width, 256);
    pawl_image_free(&image);
}

TEST(saving_a_levels_roster_reloads_the_level)
{
    write_level("own.json", "{'monsters': [{'name': 'tank', 'health': 7}]}");
    launch(
        write_level("hall.json",
                    "{'version': 2, 'roster': 'own.json',"
                    " 'lights': [{'at': [0, 3, 0], 'range': 9}],"
                    " 'brushes': [{'at': [0, -0.5, 0], 'size': [20, 1, 20]}],"
                    " 'entities': [{'type': 'player_spawn'}, {'type': 'exit', 'at': [8, 1, 8]}]}")
            .text,
        NULL);
    write_level("own.json", "{'monsters': [{'name': 'tank', 'health': 88}]}");
    blind_frames(60);
    assert_near(shooter_roster(sim())->species[SHOOTER_TANK].health, 88, 0);
    quit();
}

TEST(the_warnings_of_a_level_are_printed_on_opening_and_on_reloading)
{
    static const char format[] = "{'brushes': [{'at': [0, -0.5, 0], 'size': [9, 1, 9], '%s': 1}],"
                                 " 'entities': [{'type': 'player_spawn'}]}";
    display_start();
    TestPath level = write_level("slip.json", pawl_path(format, "materail").text);
    GameProcess process;
    game_start(&process, (const char *[]){shooter_program, level.text, "--size", "64x36",
                                          "--data-dir", data_path("").text, NULL});
    game_expect(&process, "materail");
    write_level("slip.json", pawl_path(format, "solidd").text);
    game_expect(&process, "solidd");
    assert_int_equal(game_finish(&process, SIGTERM), 0);
    game_free(&process);
}

TEST(an_output_does_not_replace_a_level)
{
    TestPath level = write_level("precious.json", arena);
    expect_refusal("--record", level.text, 2, "");
    expect_refusal("--screenshot", level.text, 2, "");
    assert_string_equal(file_text(level.text), quoted(arena));
}

/* Walks to the shells at the end of a corridor, and is then sent the signal; with 0, it loses its
 * connection to the display. */
static TestPath walk_until_signal(int metres, int signal_number, const char *replay)
{
    char json[512];
    pawl_format(json, sizeof json,
                "{'brushes': [{'at': [0, -0.5, -75], 'size': [2, 1, 160]},"
                " {'at': [0, 1, -%d], 'size': [2, 2, 1]}], 'entities': [{'type': 'player_spawn'},"
                " {'type': 'pickup', 'gives': 'shells', 'at': [0, 0.5, -%d]}]}",
                metres + 2, metres);
    TestPath level = write_level("corridor.json", json);
    display_start();
    GameProcess process;
    game_start(&process, (const char *[]){shooter_program, level.text, "--size", "64x36",
                                          "--frames", "1000000", "--data-dir", data_path("").text,
                                          "--record", replay, "--verbose", NULL});
    game_expect(&process, "the window is open");
    xdotool("mousemove 2 2 keydown w");
    game_expect(&process, "+8 shells");
    if (!signal_number) {
        xdotool("search --onlyvisible --name Barrow windowkill");
    }
    game_finish(&process, signal_number);
    xdotool("keyup w");
    game_free(&process);
    return level;
}

static void load_autosave_of(TestPath level)
{
    launch(level.text, NULL);
    tap("Escape");
    choose("Load game");
    choose("Autosave");
}

static void expect_nothing_lost(int signal_number)
{
    TestPath replay = scratch_path("ended.replay");
    load_autosave_of(walk_until_signal(4, signal_number, replay.text));
    assert_int_equal(inventory()->ammo[SHOOTER_SHELLS], 38);
    assert_int_equal(steps_in_replay(replay.text), steps());
    quit();
}

TEST(a_hangup_loses_nothing)
{
    expect_nothing_lost(SIGHUP);
}

TEST(losing_the_display_loses_nothing)
{
    expect_nothing_lost(0);
}

TEST(a_kill_loses_less_than_ten_seconds_of_the_game_and_of_its_recording)
{
    enum { SECONDS = 12 };
    float speed = pawl_sim_tuning().movement.walk_speed;
    TestPath replay = scratch_path("killed.replay");
    load_autosave_of(walk_until_signal((int)(speed * SECONDS), SIGKILL, replay.text));
    assert_true(-feet().z > speed * (SECONDS - 10));
    assert_true(steps_in_replay(replay.text) > (SECONDS - 10) * PAWL_STEPS_PER_SECOND);
    run_tool("%s replay verify %s", pawl_program, replay.text);
    quit();
}

TEST(a_second_copy_saves_apart_and_undoes_nothing_of_the_first)
{
    write_data(PAWL_SETTINGS_FILE, "{}");
    PawlDataFolder first;
    pawl_data_folder_open(&first, &(PawlDataFolderDesc){.path = data_path("").text});
    use_small_campaign();
    launch(NULL);
    choose("Settings");
    choose("Invert look");
    choose("Back");
    choose("New game");
    tap("F5");
    assert_int_equal(close_game(), 0);
    pawl_data_folder_close(&first);
    assert_string_equal(file_text(data_path(PAWL_SETTINGS_FILE).text), "{}");
    assert_false(pawl_path_exists(data_path(PAWL_AUTO_SAVE).text));
    assert_false(pawl_path_exists(data_path(PAWL_QUICK_SAVE).text));
    assert_true(pawl_path_exists(data_path("copy-2/" PAWL_QUICK_SAVE).text));
}

int run_command_tests(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_bad_file_is_refused_with_place_cause_and_exit_status),
        GAME_TEST(
            the_program_answers_real_keys_without_a_sound_device_and_keeps_its_recording_when_terminated),
        GAME_TEST(saving_a_levels_roster_reloads_the_level),
        GAME_TEST(the_warnings_of_a_level_are_printed_on_opening_and_on_reloading),
        GAME_TEST(an_output_does_not_replace_a_level),
        GAME_TEST(a_hangup_loses_nothing),
        GAME_TEST(losing_the_display_loses_nothing),
        GAME_TEST(a_kill_loses_less_than_ten_seconds_of_the_game_and_of_its_recording),
        GAME_TEST(a_second_copy_saves_apart_and_undoes_nothing_of_the_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
