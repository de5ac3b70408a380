/* Saves of version 1, whose campaign was three JSON levels, go on into a longer one of maps. */
#include "shooter_driver.h"

#include <stdio.h>

static TestPath level_file(const char *stem, const char *ending)
{
    return scratch_path(pawl_path("assets/levels/%s.%s", stem, ending).text);
}

static const char *const stems[] = {"01", "02", "03", "04", NULL};

/* Each is a floor with the exit where reach_exit expects it. */
static void write_maps(void)
{
    use_small_campaign();
    for (size_t i = 0; stems[i]; i++) {
        TestPath json =
            write_small_level("source.json", pawl_path("New %s", stems[i]).text, stems[i + 1]);
        run_tool("%s level convert %s -o %s", pawl_program, json.text,
                 level_file(stems[i], "map").text);
        remove(level_file(stems[i], "json").text);
    }
}

static int remove_maps(void **state)
{
    for (size_t i = 0; stems[i]; i++) {
        remove(level_file(stems[i], "map").text);
    }
    return quit_anyway(state);
}

static void launch_with_old_saves(void)
{
    run_tool("cp -r %s %s", source_path("tests/stored/shooter-data-1").text, data_path("").text);
    write_maps();
    launch(NULL);
}

static void complete_level(void)
{
    pawl_sim_set_outcome(sim(), PAWL_COMPLETE);
    blind_frames(40);
}

TEST(an_old_save_goes_on_in_its_level_as_it_was_and_restarts_as_the_map)
{
    launch_with_old_saves();
    write_small_level("assets/levels/02.json", "Left by the old version", NULL);
    choose("Continue");
    assert_string_equal(level_name(), "The Foundry");
    assert_int_equal(steps(), 2001);
    assert_false(pawl_automap_shows_floor(game->api.run->automap, feet()));
    tap("F5");
    pawl_game_restart(game);
    assert_string_equal(level_name(), "New 02");
    pawl_game_load(game, PAWL_QUICK_SAVE);
    assert_string_equal(level_name(), "The Foundry");
    assert_true(pawl_run_is_outdated(game->api.run));
    quit();
}

TEST(an_old_levels_next_leads_to_the_map_with_the_totals_that_are_known_and_no_best_time)
{
    launch_with_old_saves();
    choose("Continue");
    complete_level();
    assert_false(game->api.new_best);
    choose("Next level");
    assert_string_equal(level_name(), "New 03");
    const PawlResults *results = &game->api.run->entry.results;
    assert_true(results->lacks_earlier);
    assert_int_equal(results->count, 1);
    assert_int_equal(results->levels[0].tally.counts[0].done, 15);
    quit();
}

TEST(a_save_in_the_old_last_level_goes_on_to_the_fourth_after_another_save_too)
{
    write_data(PAWL_AUTO_SAVE,
               file_text(source_path("tests/stored/shooter-last-level-1.json").text));
    write_maps();
    launch(NULL);
    choose("Continue");
    assert_string_equal(level_name(), "The Orrery");
    complete_level();
    quit();
    launch(NULL);
    choose("Continue");
    blind_frames(40);
    choose("Next level");
    assert_string_equal(level_name(), "New 04");
    quit();
}

/* Completes the run's level, and opens the next in its place. */
static void go_on(PawlRun *run)
{
    const PawlRunDesc desc = run->desc;
    PawlRunEntry next;
    PawlIssues issues = {0};
    pawl_sim_set_outcome(run->sim, PAWL_COMPLETE);
    assert_true(pawl_run_next_entry(run, &next));
    pawl_run_close(run);
    assert_true(pawl_run_open_level(run, &desc, &next, &issues));
    pawl_issues_free(&issues);
}

static PawlRun open_stored_save(const char *name)
{
    const PawlGameDesc shipped = game_under_test(NULL);
    const PawlRunDesc desc = {.kinds = shipped.kinds,
                              .loadout = shipped.loadout,
                              .actors = shipped.actors,
                              .assets = shipped.assets,
                              .tally = shipped.tally,
                              .first_level = shipped.level};
    PawlSave *save = pawl_save_read(source_path(name).text, NULL, NULL);
    PawlIssues issues = {0};
    PawlRunEntry entry;
    PawlRun run;
    assert_true(pawl_run_entry_from_save(&entry, &desc, save, &issues));
    assert_true(pawl_run_open_save(&run, &desc, &entry, save, &issues));
    pawl_issues_free(&issues);
    pawl_save_destroy(save);
    return run;
}

TEST(an_old_save_is_won_through_the_shipped_maps_with_what_it_carried)
{
    PawlRun run = open_stored_save("tests/stored/shooter-last-level-1.json");
    const ShooterLoadout had = shooter_loadout_of(run.sim, pawl_player(run.sim, 0));
    go_on(&run);
    go_on(&run);
    const ShooterLoadout has = shooter_loadout_of(run.sim, pawl_player(run.sim, 0));
    assert_memory_equal(&has, &had, sizeof has);
    pawl_sim_set_outcome(run.sim, PAWL_COMPLETE);
    assert_true(pawl_run_is_won(&run));
    const PawlResults results = pawl_run_results(&run);
    assert_int_equal(results.count, 3);
    assert_string_equal(results.levels[1].name, "Gallows Moor");
    pawl_run_close(&run);
}

TEST(an_old_save_of_the_second_level_restarts_and_goes_on_in_the_shipped_maps)
{
    PawlRun run = open_stored_save("tests/stored/shooter-data-1/continue.json");
    PawlRunEntry next;
    assert_true(pawl_run_is_outdated(&run));
    assert_string_equal(pawl_path_name(run.entry.path.text), "02.map");
    assert_true(pawl_run_next_entry(&run, &next));
    assert_string_equal(pawl_path_name(next.path.text), "03.map");
    pawl_run_close(&run);
}

TEST(choose_level_keeps_an_old_entry_until_that_level_is_entered_again)
{
    launch_with_old_saves();
    choose("New game");
    choose("Start over");
    pawl_game_request(&game->api, PAWL_REQUEST_TITLE);
    choose("Choose level");
    menu_frames(1);
    assert_int_equal(game->offers.list.count, 2);
    assert_true(is_offered("New 01"));
    assert_true(is_offered("The Foundry"));
    quit();
}

TEST(a_save_in_a_map_that_has_not_changed_competes_for_the_best_time)
{
    write_maps();
    launch(NULL);
    choose("New game");
    play_until(1);
    quit();
    launch(NULL);
    choose("Continue");
    reach_exit();
    assert_true(game->api.new_best);
    quit();
}

#define UPGRADE_TEST(claim) cmocka_unit_test_teardown(claim, remove_maps)

int run_upgrade_tests(void)
{
    const struct CMUnitTest tests[] = {
        UPGRADE_TEST(an_old_save_goes_on_in_its_level_as_it_was_and_restarts_as_the_map),
        UPGRADE_TEST(
            an_old_levels_next_leads_to_the_map_with_the_totals_that_are_known_and_no_best_time),
        UPGRADE_TEST(a_save_in_the_old_last_level_goes_on_to_the_fourth_after_another_save_too),
        cmocka_unit_test(an_old_save_is_won_through_the_shipped_maps_with_what_it_carried),
        cmocka_unit_test(an_old_save_of_the_second_level_restarts_and_goes_on_in_the_shipped_maps),
        UPGRADE_TEST(choose_level_keeps_an_old_entry_until_that_level_is_entered_again),
        UPGRADE_TEST(a_save_in_a_map_that_has_not_changed_competes_for_the_best_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
