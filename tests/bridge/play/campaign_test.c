/* Best times, totals and the ending. */
#include "tiny_game.h"

#include <string.h>

static void count_letters(const PawlSim *world, PawlTally *tally)
{
    tally->counts[0] = (PawlCount){.done = 1, .total = strlen(pawl_sim_level(world)->name)};
}

static void add_ending(PawlGameDesc *desc)
{
    desc->has_difficulties = true;
    desc->actors = "guards";
    desc->tally = (PawlTallyDesc){.names = {"letters"}, .take = count_letters};
    desc->ending = (PawlEndingDesc){.title = "The end", .story = "Over.", .credits = "By us."};
}

static void launch_with(const char *option, const char *value)
{
    adjust_game = add_ending;
    launch(option, value, NULL);
}

static void begin(void)
{
    use_small_campaign();
    launch_with(NULL, NULL);
    choose("New game");
}

static void finish_at(int seconds)
{
    play_until(seconds);
    reach_exit();
}

static void go_on_at(int seconds)
{
    finish_at(seconds);
    choose("Next level");
}

static void choose_level(const char *name)
{
    pawl_game_request(&game->api, PAWL_REQUEST_TITLE);
    choose("Choose level");
    choose(name);
    choose("Load");
}

TEST(only_a_faster_run_at_that_difficulty_is_a_new_best_and_choose_level_shows_it)
{
    begin();
    finish_at(3);
    assert_true(game->api.new_best);
    pawl_game_restart(game);
    finish_at(4);
    assert_false(game->api.new_best);
    assert_near(game->api.best_seconds, 3, 0.1);
    pawl_game_restart(game);
    go_on_at(2);
    quit();
    launch_with("--difficulty", "hard");
    choose("Choose level");
    menu_frames(1);
    assert_string_equal(caption_of("One"), "normal   ·   best 0:02");
    assert_string_equal(caption_of("Two"), "normal");
    pawl_game_new(game);
    finish_at(5);
    assert_true(game->api.new_best);
    quit();
}

TEST(no_best_time_is_set_without_actors_or_in_a_match)
{
    use_small_campaign();
    launch_with("--no-guards", NULL);
    choose("New game");
    finish_at(1);
    quit();
    launch_with("--players", "2");
    finish_at(1);
    assert_near(pawl_records_best_time(&game->records, "01", PAWL_DIFFICULTY_NORMAL), 0, 0);
    quit();
}

TEST(records_of_a_newer_version_are_neither_used_nor_replaced)
{
    const char *newer = "{\"version\": 2, \"bestTimes\": {\"01\": {\"normal\": 0.5}}}";
    write_data(RECORDS_FILE, newer);
    begin();
    finish_at(1);
    assert_true(game->api.new_best);
    close_game();
    assert_string_equal(file_text(data_path(RECORDS_FILE).text), newer);
}

static void assert_totals(uint32_t levels, int seconds, uint32_t letters)
{
    PawlResults results = pawl_run_results(game->api.run);
    PawlTally total = pawl_results_total(&results);
    assert_int_equal(results.count, levels);
    assert_near(total.seconds, seconds, 0);
    assert_int_equal(total.counts[0].done, levels);
    assert_int_equal(total.counts[0].total, letters);
}

TEST(the_totals_count_each_level_once_through_restarts_loads_and_choose_level)
{
    begin();
    go_on_at(1);
    tap("F5");
    finish_at(4);
    pawl_game_restart(game);
    go_on_at(2);
    assert_totals(2, 3, 6);
    pawl_game_load(game, PAWL_QUICK_SAVE);
    assert_totals(1, 1, 3);
    quit();
    launch_with(NULL, NULL);
    choose_level("Three");
    finish_at(3);
    choose("Continue");
    assert_int_equal(game->api.screen, PAWL_SCREEN_ENDING);
    assert_totals(3, 6, 11);
    assert_false(game->api.run->entry.results.lacks_earlier);
    choose("Credits");
    choose("Title screen");
    quit();
}

TEST(a_save_of_another_game_in_the_same_level_brings_its_own_totals)
{
    begin();
    go_on_at(1);
    tap("F5");
    pawl_game_new(game);
    go_on_at(3);
    pawl_game_load(game, PAWL_QUICK_SAVE);
    assert_totals(1, 1, 3);
    quit();
}

TEST(a_match_through_the_campaign_has_the_ending_too)
{
    use_small_campaign();
    launch_with("--players", "2");
    go_on_at(1);
    go_on_at(1);
    finish_at(1);
    choose("Continue");
    assert_int_equal(game->api.screen, PAWL_SCREEN_ENDING);
    assert_totals(3, 3, 11);
    quit();
}

TEST(a_campaign_longer_than_the_table_keeps_its_totals)
{
    begin();
    PawlResults results = {0};
    for (int i = 0; i < PAWL_MAX_RESULTS + 5; i++) {
        pawl_results_add(&results, &game->desc.tally, sim());
    }
    assert_int_equal(results.count, PAWL_MAX_RESULTS);
    assert_int_equal(pawl_results_total(&results).counts[0].done, PAWL_MAX_RESULTS + 5);
    quit();
}

int run_campaign_tests(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(only_a_faster_run_at_that_difficulty_is_a_new_best_and_choose_level_shows_it),
        GAME_TEST(no_best_time_is_set_without_actors_or_in_a_match),
        GAME_TEST(records_of_a_newer_version_are_neither_used_nor_replaced),
        GAME_TEST(the_totals_count_each_level_once_through_restarts_loads_and_choose_level),
        GAME_TEST(a_save_of_another_game_in_the_same_level_brings_its_own_totals),
        GAME_TEST(a_match_through_the_campaign_has_the_ending_too),
        GAME_TEST(a_campaign_longer_than_the_table_keeps_its_totals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
