/* The player's files: damaged, newer, or on a full disk. What is written can be read. */
#include "driver.h"

#include <jansson.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static void leave_a_campaign_with_a_quick_save(void)
{
    use_small_campaign();
    launch(NULL);
    choose("New game");
    play_until(2);
    tap("F5");
    play_until(4);
    quit();
}

/* Replaces the first `part` of a file in the data folder. Returns the new text. */
static PawlBuffer edit_data(const char *name, const char *part, const char *replacement)
{
    const char *old = file_text(data_path(name).text);
    const char *at = strstr(old, part);
    assert_non_null(at);
    PawlBuffer text = {0};
    pawl_buffer_print(&text, "%.*s%s%s", (int)(at - old), old, replacement, at + strlen(part));
    write_data(name, text.data);
    return text;
}

static void expect_autosave_to_be_refused_and_kept(const char *part, const char *replacement,
                                                   const char *cause)
{
    leave_a_campaign_with_a_quick_save();
    PawlBuffer text = edit_data(AUTO_SAVE, part, replacement);
    launch(NULL);
    if (app.saves.latest.place.steps == 4 * PAWL_STEPS_PER_SECOND) {
        choose("Continue"); /* its fault shows only on loading */
        frames(1);
    }
    assert_contains(app.faults.file.text, AUTO_SAVE);
    assert_contains(app.faults.issues.first_error.message, cause);
    assert_string_equal(file_text(data_path(AUTO_SAVE).text), text.data);
    assert_string_equal(caption_of("Continue"), "One, 0:02");
    choose("Continue");
    assert_int_equal(close_game(), 0);
    assert_string_equal(file_text(data_path("continue.unreadable-1.json").text), text.data);
    pawl_buffer_free(&text);
}

TEST(a_damaged_autosave_is_kept_and_continue_leads_to_the_save_before_it)
{
    expect_autosave_to_be_refused_and_kept("\"tables\"", "tables", "expected");
}

TEST(an_autosave_that_does_not_fit_its_level_is_kept)
{
    expect_autosave_to_be_refused_and_kept("[20, 1, 20]", "[21, 1, 20]", "changed");
}

TEST(a_save_of_a_newer_format_is_refused_by_name_and_kept)
{
    expect_autosave_to_be_refused_and_kept("\"pawlSave\": ", "\"pawlSave\": 9", "newer");
}

TEST(a_save_of_a_newer_game_is_refused_by_name_and_kept)
{
    expect_autosave_to_be_refused_and_kept("\"campaign\"", "\"version\": 2, \"campaign\"", "newer");
}

TEST(a_damaged_quick_save_is_refused_and_the_game_runs_on)
{
    leave_a_campaign_with_a_quick_save();
    assert_int_equal(truncate(data_path(QUICK_SAVE).text, 200), 0);
    launch(NULL);
    choose("Continue");
    uint32_t before = steps();
    tap("F9");
    assert_int_equal(steps(), before + 2);
    assert_contains(app.faults.file.text, QUICK_SAVE);
    tap("F5");
    assert_int_equal(strlen(file_text(data_path("quick.unreadable-1.json").text)), 200);
    assert_int_equal(close_game(), 0);
}

TEST(a_quick_save_of_a_file_that_lies_where_version_1_put_it_is_found_and_outlasts_the_campaigns)
{
    use_small_campaign();
    TestPath level = write_small_level("old.json", "Old", NULL);
    launch(level.text, NULL);
    play_until(3);
    tap("F5");
    PawlPath saved = slots_path(&app.saves.slots, QUICK_SAVE);
    quit();
    forget_player();
    write_data(QUICK_SAVE, file_text(saved.text));
    PawlBuffer text = edit_data(QUICK_SAVE, "\"levelText\"", "\"unread\"");
    pawl_buffer_free(&text);

    launch(NULL);
    choose("Load game");
    choose("Quick save");
    assert_string_equal(app.run.level->name, "Old");
    tap("Escape");
    choose("Title screen");
    assert_false(slot_named(AUTO_SAVE).exists);
    choose("New game");
    choose("Start over");
    tap("F5 F5 F5");
    quit();

    launch(level.text, NULL);
    tap("F9");
    assert_int_equal(steps() / PAWL_STEPS_PER_SECOND, 3);
    quit();
}

static void limit_file_size(rlim_t bytes)
{
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = bytes < limit.rlim_max ? bytes : limit.rlim_max;
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &limit), 0);
}

static int free_the_disk_and_quit(void **state)
{
    limit_file_size(RLIM_INFINITY);
    return quit_anyway(state);
}

TEST(a_full_disk_harms_no_save_is_said_before_quitting_and_saving_resumes_with_room)
{
    leave_a_campaign_with_a_quick_save();
    launch(NULL);
    choose("Continue");
    app_await_save(&app);
    run_tool("cp -r %s %s", data_path("").text, scratch_path("before").text);
    limit_file_size(100);
    play_until(8);
    tap("F5");
    assert_contains(app.faults.file.text, QUICK_SAVE);
    tap("F9");
    play_until(20);
    tap("Escape");
    choose("Settings");
    choose("Invert look");
    choose("Back");
    choose("Quit");
    assert_int_equal(app.screen, SCREEN_QUESTION);
    limit_file_size(RLIM_INFINITY);
    run_tool("diff -r %s %s", data_path("").text, scratch_path("before").text);
    blind_frames(6 * 60);
    assert_int_equal(slot_named(AUTO_SAVE).place.steps, steps());
    assert_false(app.saves.failing);
    quit();
    assert_contains(file_text(data_path(SETTINGS_FILE).text), "\"invert\": true");
}

TEST(a_capacity_that_runs_out_is_reported)
{
    launch(write_small_level("crowded.json", "Crowded", NULL).text, NULL);
    assert_int_equal(app.faults.issues.count, 0);
    while (pawl_entity_create(app.run.sim).generation) {
    }
    frames(1);
    assert_contains(app.faults.file.text, "crowded.json");
    assert_int_equal(app.faults.issues.count, 1);
    assert_contains(app.faults.issues.items[0].detail.message, "entit");
    quit();
}

/* Mostly within the range, and now and then just outside it, or no number. */
static float random_setting(PawlRandom *random, Range range)
{
    uint32_t notches = (uint32_t)roundf((range.high - range.low) / range.step);
    switch (pawl_random_below(random, 60)) {
    case 0:
        return NAN;
    case 1:
        return range.high + range.step;
    default:
        return range.low + (float)pawl_random_below(random, notches + 1) * range.step;
    }
}

static void rebind_at_random(PawlControls *controls, PawlRandom *random)
{
    for (int i = 0; i < 60; i++) {
        PawlControl control = {.device = PAWL_DEVICE_KEYBOARD + pawl_random_below(random, 3)};
        control.code =
            pawl_random_below(random, control.device == PAWL_DEVICE_KEYBOARD ? PAWL_KEY_COUNT : 17);
        if (pawl_control_name(control)) {
            rebind(controls, commands[pawl_random_below(random, COMMAND_COUNT)].action, control);
        }
    }
}

TEST(whatever_settings_are_written_are_read_again_the_same)
{
    use_small_campaign();
    launch(NULL);
    PawlDataFolder *data = app.saves.slots.data;
    PawlRandom random = pawl_random_seed(1, 0);
    int refused = 0;
    for (int round = 0; round < 100; round++) {
        Settings settings = {
            .sensitivity = random_setting(&random, sensitivity_range),
            .stick_sensitivity = random_setting(&random, sensitivity_range),
            .field_of_view = random_setting(&random, field_of_view_range),
            .effects_volume = random_setting(&random, volume_range),
            .music_volume = random_setting(&random, volume_range),
            .quality = (int)pawl_random_below(&random, 5),
            .resolution = (int)pawl_random_below(&random, 4),
            .invert = pawl_random_below(&random, 2),
        };
        PawlControls controls = app.controls;
        rebind_at_random(&controls, &random);
        PawlIssues issues = {0};
        bool written = settings_save(&settings, &controls, data, &issues);
        pawl_issues_free(&issues);
        refused += !written;

        Settings read;
        PawlControls read_controls = app.controls;
        settings_load(&read, &read_controls, data, &issues);
        assert_int_equal(issues.count, 0);
        if (written) {
            assert_near(read.sensitivity, settings.sensitivity, 1e-5);
            assert_near(read.stick_sensitivity, settings.stick_sensitivity, 1e-5);
            assert_near(read.field_of_view, settings.field_of_view, 1e-5);
            assert_near(read.effects_volume, settings.effects_volume, 1e-5);
            assert_near(read.music_volume, settings.music_volume, 1e-5);
            assert_int_equal(read.quality, settings.quality);
            assert_int_equal(read.resolution, settings.resolution);
            assert_int_equal(read.invert, settings.invert);
            json_t *bindings[] = {bindings_to_json(&controls), bindings_to_json(&read_controls)};
            assert_true(json_equal(bindings[0], bindings[1]));
            json_decref(bindings[0]);
            json_decref(bindings[1]);
        }
    }
    assert_in_range(refused, 1, 60);
    quit();
}

static void play_at_random(Run *run, PawlRandom *random)
{
    for (uint32_t left = pawl_random_below(random, 300); left > 0; left--) {
        uint32_t actions = pawl_random_below(random, RULES_ACTIONS);
        pawl_sim_step(run->sim, &(PawlInput){.move = pawl_vec2(0, 1),
                                             .look = pawl_vec2(0.002f, 0),
                                             .held = actions,
                                             .pressed = actions});
    }
}

static void assert_opens_the_same(const Run *run, const PawlBuffer *text)
{
    PawlIssues issues = {0};
    PawlSave *save = pawl_save_parse(text->data, text->size, NULL, NULL);
    assert_non_null(save);
    RunDesc desc = {.kinds = run->desc.kinds};
    Run again;
    assert_true(run_desc_from_save(&desc, save, "/", &issues));
    assert_true(run_open_save(&again, &desc, save, &issues));
    assert_int_equal(pawl_state_hash(pawl_sim_state(again.sim)),
                     pawl_state_hash(pawl_sim_state(run->sim)));
    assert_memory_equal(&desc.loadout, &run->desc.loadout, sizeof desc.loadout);
    assert_int_equal(desc.campaign, run->desc.campaign);
    assert_true(pawl_path_same(desc.path.text, run->desc.path.text));
    run_free(&again);
    pawl_save_destroy(save);
    pawl_issues_free(&issues);
}

TEST(whatever_game_is_saved_opens_again_the_same)
{
    static const char *const files[] = {"plain.json", "ü \"q\" %s.json", "latin\xFC.json"};
    PawlKinds *kinds = shooter_kinds_create(NULL);
    PawlRandom random = pawl_random_seed(2, 0);
    int refused = 0;
    for (int round = 0; round < 40; round++) {
        TestPath level = write_level(files[round % PAWL_COUNT(files)], arena);
        RunDesc desc = {.kinds = kinds,
                        .path = pawl_path_join(".", level.text),
                        .seed = (uint64_t)round,
                        .loadout = shooter_starting_loadout,
                        .no_monsters = pawl_random_below(&random, 2),
                        .campaign = pawl_random_below(&random, 2)};
        PawlIssues issues = {0};
        Run run;
        assert_true(run_open_level(&run, &desc, &issues));
        assert_int_equal(unlink(level.text), 0);
        play_at_random(&run, &random);
        run.desc.loadout = shooter_loadout_of(run.sim, pawl_player(run.sim, 0));
        bool spoilt = pawl_random_below(&random, 8) == 0;
        run.desc.loadout.armour = spoilt ? NAN : run.desc.loadout.armour;
        PawlBuffer text = {0};
        assert_int_equal(run_encode(&run, "/", &text, NULL), !spoilt);
        refused += spoilt;
        if (!spoilt) {
            assert_opens_the_same(&run, &text);
        }
        pawl_buffer_free(&text);
        pawl_issues_free(&issues);
        run_free(&run);
    }
    assert_int_not_equal(refused, 0);
    pawl_kinds_destroy(kinds);
}

int run_file_tests(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_damaged_autosave_is_kept_and_continue_leads_to_the_save_before_it),
        GAME_TEST(an_autosave_that_does_not_fit_its_level_is_kept),
        GAME_TEST(a_save_of_a_newer_format_is_refused_by_name_and_kept),
        GAME_TEST(a_save_of_a_newer_game_is_refused_by_name_and_kept),
        GAME_TEST(a_damaged_quick_save_is_refused_and_the_game_runs_on),
        GAME_TEST(
            a_quick_save_of_a_file_that_lies_where_version_1_put_it_is_found_and_outlasts_the_campaigns),
        cmocka_unit_test_teardown(
            a_full_disk_harms_no_save_is_said_before_quitting_and_saving_resumes_with_room,
            free_the_disk_and_quit),
        GAME_TEST(a_capacity_that_runs_out_is_reported),
        GAME_TEST(whatever_settings_are_written_are_read_again_the_same),
        GAME_TEST(whatever_game_is_saved_opens_again_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
