/* The player's files: damaged, newer, or on a full disk. What is written can be read. */
#include "tiny_game.h"

#include "platform/window.h"

#include <pawl/core/platform.h>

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
    PawlBuffer text = edit_data(PAWL_AUTO_SAVE, part, replacement);
    launch(NULL);
    if (game->offers.latest.point.steps == 4 * PAWL_STEPS_PER_SECOND) {
        choose("Continue"); /* its fault shows only on loading */
        menu_frames(1);
    }
    assert_contains(game->faults.file.text, PAWL_AUTO_SAVE);
    assert_contains(game->faults.issues.first_error.message, cause);
    assert_string_equal(file_text(data_path(PAWL_AUTO_SAVE).text), text.data);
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
    expect_autosave_to_be_refused_and_kept("\"campaign\"", "\"version\": 3, \"campaign\"", "newer");
}

TEST(a_damaged_quick_save_is_refused_and_the_game_runs_on)
{
    leave_a_campaign_with_a_quick_save();
    assert_int_equal(truncate(data_path(PAWL_QUICK_SAVE).text, 200), 0);
    launch(NULL);
    choose("Continue");
    uint32_t before = steps();
    tap("F9");
    assert_int_equal(steps(), before + 2);
    assert_contains(game->faults.file.text, PAWL_QUICK_SAVE);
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
    PawlPath saved = pawl_save_slots_path(&game->saver.slots, PAWL_QUICK_SAVE);
    quit();
    forget_player();
    write_data(PAWL_QUICK_SAVE, file_text(saved.text));
    PawlBuffer text = edit_data(PAWL_QUICK_SAVE, "\"levelText\"", "\"unread\"");
    pawl_buffer_free(&text);

    launch(NULL);
    choose("Load game");
    choose("Quick save");
    assert_string_equal(level_name(), "Old");
    tap("Escape");
    choose("Title screen");
    assert_false(slot_named(PAWL_AUTO_SAVE).exists);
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
    pawl_saver_wait(&game->saver);
    run_tool("cp -r %s %s", data_path("").text, scratch_path("before").text);
    limit_file_size(100);
    play_until(8);
    tap("F5");
    assert_contains(game->faults.file.text, PAWL_QUICK_SAVE);
    tap("F9");
    play_until(20);
    tap("Escape");
    choose("Settings");
    choose("Invert look");
    choose("Back");
    choose("Quit");
    assert_int_equal(game->api.screen, PAWL_SCREEN_QUESTION);
    limit_file_size(RLIM_INFINITY);
    run_tool("diff -r %s %s", data_path("").text, scratch_path("before").text);
    blind_frames(6 * 60);
    assert_int_equal(slot_named(PAWL_AUTO_SAVE).point.steps, steps());
    assert_false(game->saver.failing);
    quit();
    assert_contains(file_text(data_path(PAWL_SETTINGS_FILE).text), "\"invert\": true");
}

TEST(a_capacity_that_runs_out_is_reported)
{
    launch(write_small_level("crowded.json", "Crowded", NULL).text, NULL);
    assert_int_equal(game->faults.issues.count, 0);
    while (pawl_entity_create(sim()).generation) {
    }
    menu_frames(1);
    assert_contains(game->faults.file.text, "crowded.json");
    assert_int_equal(game->faults.issues.count, 1);
    assert_contains(game->faults.issues.items[0].detail.message, "entit");
    quit();
}

/* Mostly within the range, and now and then just outside it, or no number. */
static float random_setting(PawlRandom *random, float low, float high, float step)
{
    uint32_t notches = (uint32_t)roundf((high - low) / step);
    switch (pawl_random_below(random, 60)) {
    case 0:
        return NAN;
    case 1:
        return high + step;
    default:
        return low + (float)pawl_random_below(random, notches + 1) * step;
    }
}

TEST(whatever_settings_are_written_are_read_again_the_same)
{
    use_small_campaign();
    launch(NULL);
    PawlStandardSettings *now = game->api.standard;
    PawlRandom random = pawl_random_seed(1, 0);
    int refused = 0;
    for (int round = 0; round < 100; round++) {
        const PawlStandardSettings chosen = {
            .sensitivity = random_setting(&random, 0.2f, 4, 0.1f),
            .stick_sensitivity = random_setting(&random, 0.2f, 4, 0.1f),
            .field_of_view = random_setting(&random, 70, 120, 5),
            .host.effects_volume = random_setting(&random, 0, 1, 0.05f),
            .host.music_volume = random_setting(&random, 0, 1, 0.05f),
            .quality = (int)pawl_random_below(&random, 5),
            .resolution = (int)pawl_random_below(&random, 4),
            .invert = pawl_random_below(&random, 2),
        };
        *now = chosen;
        PawlIssues issues = {0};
        bool written = pawl_settings_save(game->api.settings, &game->api.host->data, &issues);
        pawl_issues_free(&issues);
        refused += !written;

        *now = pawl_standard_settings_defaults();
        pawl_settings_load(game->api.settings, &game->api.host->data, &issues);
        assert_int_equal(issues.count, 0);
        if (written) {
            assert_near(now->sensitivity, chosen.sensitivity, 1e-5);
            assert_near(now->stick_sensitivity, chosen.stick_sensitivity, 1e-5);
            assert_near(now->field_of_view, chosen.field_of_view, 1e-5);
            assert_near(now->host.effects_volume, chosen.host.effects_volume, 1e-5);
            assert_near(now->host.music_volume, chosen.host.music_volume, 1e-5);
            assert_int_equal(now->quality, chosen.quality);
            assert_int_equal(now->resolution, chosen.resolution);
            assert_int_equal(now->invert, chosen.invert);
        }
    }
    assert_in_range(refused, 1, 60);
    quit();
}

TEST(a_dropped_level_is_played_and_the_campaign_keeps_its_place)
{
    use_small_campaign();
    launch(NULL);
    choose("New game");
    play_until(2);
    pawl_queue_drop(game->api.host->window,
                    write_small_level("dropped.json", "Dropped", NULL).text);
    frames(1);
    assert_string_equal(level_name(), "Dropped");
    play_until(1);
    quit();
    launch(NULL);
    assert_string_equal(caption_of("Continue"), "One, 0:02");
    quit();
}

TEST(a_dropped_file_that_is_no_level_is_named_and_the_game_goes_on)
{
    use_small_campaign();
    launch(NULL);
    choose("New game");
    pawl_queue_drop(game->api.host->window, write_level("notes.json", "[").text);
    frames(1);
    assert_contains(game->faults.file.text, "notes.json");
    assert_string_equal(level_name(), "One");
    assert_int_equal(close_game(), 0);
}

/* Too large for a save to hold. Its floor is `width` metres across. */
static void write_large_level(int width)
{
    PawlBuffer json = {0};
    pawl_buffer_print(
        &json,
        "{'name': 'Large', 'brushes': [{'at': [0, -0.5, 0], 'size': [%d, 1, 20]}], %*s"
        " 'entities': [{'type': 'player_spawn'}, {'type': 'exit', 'at': [8, 1, 8]}]}",
        width, (int)PAWL_MAX_LEVEL_IN_SAVE, "");
    write_level("assets/levels/01.json", json.data);
    pawl_buffer_free(&json);
}

static size_t count_level_texts(PawlPath *first)
{
    PawlFolderList list = {0};
    assert_true(pawl_folder_list(&list, data_path(PAWL_LEVEL_TEXTS_FOLDER).text, NULL));
    size_t count = list.count;
    *first = pawl_path(PAWL_LEVEL_TEXTS_FOLDER "/%s", count ? list.items[0] : "");
    pawl_folder_list_free(&list);
    return count;
}

/* Returns the name of its level's text. */
static PawlPath leave_a_game_in_a_large_level(void)
{
    use_small_campaign();
    write_large_level(20);
    launch(NULL);
    choose("New game");
    play_until(2);
    tap("F5");
    quit();
    PawlPath text;
    assert_int_equal(count_level_texts(&text), 1);
    return text;
}

TEST(a_large_level_is_kept_once_for_all_its_saves_which_outlive_a_change_to_it)
{
    leave_a_game_in_a_large_level();
    assert_in_range(pawl_file_info(data_path(PAWL_AUTO_SAVE).text).size, 1,
                    PAWL_MAX_LEVEL_IN_SAVE / 8);
    write_large_level(30);
    launch(NULL);
    choose("Continue");
    assert_near(pawl_sim_level(sim())->brushes[0].size.x, 20, 0);
    quit();
}

TEST(a_save_whose_levels_text_is_damaged_goes_on_in_the_same_file_and_mends_it)
{
    PawlPath text = leave_a_game_in_a_large_level();
    write_data(text.text, "{");
    launch(NULL);
    choose("Continue");
    assert_string_equal(level_name(), "Large");
    quit();
    assert_true(pawl_file_info(data_path(text.text).text).size > PAWL_MAX_LEVEL_IN_SAVE);
}

TEST(a_save_with_neither_its_levels_text_nor_its_file_says_what_is_missing)
{
    PawlPath text = leave_a_game_in_a_large_level();
    assert_true(pawl_file_remove(data_path(text.text).text, NULL));
    write_large_level(30);
    launch(NULL);
    choose("Continue");
    assert_contains(game->faults.issues.first_error.message, text.text);
    assert_true(game->api.on_title);
    close_game();
}

TEST(of_many_levels_texts_those_that_no_save_names_are_removed)
{
    PawlPath text = leave_a_game_in_a_large_level();
    for (int i = 0; i < 20; i++) {
        write_data(pawl_path(PAWL_LEVEL_TEXTS_FOLDER "/%016x.json", i).text, "{}");
    }
    write_data("saves/mine.unreadable-1.json", "\"levelTextId\": \"0000000000000007");
    write_large_level(30);
    launch(NULL);
    choose("New game");
    choose("Start over");
    quit();
    assert_true(pawl_path_exists(data_path(text.text).text));
    assert_int_equal(count_level_texts(&text), 3);
    assert_contains(text.text, "0000000000000007");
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
        GAME_TEST(a_large_level_is_kept_once_for_all_its_saves_which_outlive_a_change_to_it),
        GAME_TEST(a_save_whose_levels_text_is_damaged_goes_on_in_the_same_file_and_mends_it),
        GAME_TEST(a_save_with_neither_its_levels_text_nor_its_file_says_what_is_missing),
        GAME_TEST(of_many_levels_texts_those_that_no_save_names_are_removed),
        GAME_TEST(a_dropped_level_is_played_and_the_campaign_keeps_its_place),
        GAME_TEST(a_dropped_file_that_is_no_level_is_named_and_the_game_goes_on),
        GAME_TEST(a_capacity_that_runs_out_is_reported),
        GAME_TEST(whatever_settings_are_written_are_read_again_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
