/* What a save holds, and recording. */
#include "shooter_driver.h"

#include <string.h>
#include <unistd.h>

/* Leaves the runner wounded and coming. */
static void start_a_fight(void)
{
    send_input("keydown w");
    blind_frames(90);
    send_input("keyup w click 1");
    blind_frames(30);
    assert_true(presenter.players[0].hit_at > 0);
}

static uint64_t hash_at_step(uint32_t step)
{
    assert_true(pawl_sim_steps(sim()) < step);
    blind_frames((int)(step - pawl_sim_steps(sim())));
    return state_hash();
}

TEST(a_save_taken_mid_fight_goes_on_with_the_same_hashes_after_a_restart_too)
{
    launch(write_level("arena.json", arena).text, NULL);
    start_a_fight();
    tap("F5");
    uint64_t expected = hash_at_step(420);
    assert_true(health()->points < 100);
    tap("F9");
    assert_int_equal(hash_at_step(420), expected);
    quit();

    launch(scratch_path("arena.json").text, "--seed", "99", NULL);
    tap("F9");
    assert_int_equal(hash_at_step(420), expected);
    quit();
}

TEST(a_save_whose_level_has_changed_goes_on_in_the_level_as_it_was_until_a_restart)
{
    launch(write_level("arena.json", arena).text, NULL);
    start_a_fight();
    tap("F5");
    uint64_t expected = hash_at_step(300);
    write_small_level("arena.json", "Rebuilt", NULL);
    blind_frames(30);
    assert_string_equal(level_name(), "Rebuilt");
    tap("F9");
    assert_int_equal(hash_at_step(300), expected);
    tap("Escape");
    choose("Restart level");
    choose("Restart");
    assert_string_equal(level_name(), "Rebuilt");
    quit();
}

TEST(continue_resumes_the_campaign_where_it_was_left_and_new_game_asks_first)
{
    launch(NULL);
    choose("New game");
    assert_contains(game->level.run.entry.path.text, "levels/01.map");
    assert_int_equal(inventory()->owned, 1 << SHOOTER_FISTS | 1 << SHOOTER_PISTOL);
    PawlVec3 spawn = feet();
    send_input("keydown w");
    blind_frames(30);
    send_input("keyup w");
    blind_frames(30);
    tap("Escape");
    uint64_t left = state_hash();
    assert_true(glms_vec3_distance(feet(), spawn) > 1);
    quit();

    launch(NULL);
    choose("New game");
    frames(1);
    tap("Return");
    choose("Continue");
    assert_int_equal(game->api.screen, PAWL_SCREEN_PLAYING);
    assert_int_equal(state_hash(), left);
    quit();
}

TEST(the_campaign_outlives_a_change_to_its_level_while_it_is_played_and_after)
{
    use_small_campaign();
    write_level("assets/levels/01.json", arena);
    launch(NULL);
    choose("New game");
    start_a_fight();
    write_small_level("assets/levels/01.json", "Updated", NULL);
    blind_frames(30);
    assert_string_equal(level_name(), "Arena");
    tap("Escape");
    health()->points = health()->max_points;
    uint64_t left = state_hash();
    quit();

    write_level("assets/levels/01.json", "{}");
    launch(NULL);
    choose("Continue");
    assert_int_equal(state_hash(), left);
    quit();
}

TEST(a_campaign_save_of_version_1_is_continued)
{
    write_data(PAWL_AUTO_SAVE, file_text(source_path("tests/stored/shooter-continue-1.json").text));
    launch(NULL);
    choose("Continue");
    assert_string_equal(level_name(), "Arena");
    assert_true(game->level.run.entry.campaign && health()->armour == 50);
    assert_int_equal(shooter_loadout_of(sim(), game->api.seats[0].entity).ammo[SHOOTER_BULLETS],
                     89);
    quit();
}

static void assert_game(const char *level, uint32_t step, PawlVec3 place, uint32_t kills,
                        uint32_t bullets)
{
    assert_contains(game->level.run.entry.path.text, level);
    assert_int_equal(steps(), step);
    assert_vec3_near(feet(), place, 1e-5);
    assert_int_equal(shooter_tally(sim()).kills, kills);
    assert_int_equal(inventory()->ammo[SHOOTER_BULLETS], bullets);
}

TEST(all_of_a_data_folder_of_version_1_opens)
{
    run_tool("cp -r %s %s", source_path("tests/stored/shooter-data-1").text, data_path("").text);
    use_small_campaign(); /* the saves hold their levels */
    launch(NULL);
    assert_int_equal(game->faults.issues.count, 0);
    assert_true(game->api.standard->invert);
    assert_near(game->api.standard->field_of_view, 100, 0);
    assert_near(game->api.standard->host.music_volume, 0.5, 0);
    assert_int_equal(game->offers.list.count, 2);
    assert_string_equal(caption_of("Continue"), "The Foundry");
    choose("Continue");
    assert_game("02.json", 2001, pawl_vec3(-41.7832947f, 4.00099897f, 2.31560016f), 15, 105);
    tap("F9");
    choose("Load");
    assert_game("01.json", 1501, pawl_vec3(62.4491806f, 4.00099945f, -10.035162f), 12, 124);
    tap("Escape");
    choose("Title screen");
    choose("Choose level");
    choose("The Foundry");
    choose("Load");
    assert_contains(game->level.run.entry.path.text, "02.json");
    assert_int_equal(steps(), 0);
    assert_memory_not_equal(inventory()->ammo, shooter_roster(sim())->loadout.ammo,
                            sizeof inventory()->ammo);
    quit();
}

TEST(a_recorded_fight_with_a_rewind_and_a_load_verifies_and_replays_to_the_same_state)
{
    TestPath replay = scratch_path("fight.replay");
    TestPath level = write_level("arena.json", arena);
    launch(level.text, "--record", replay.text, "--seed", "7", NULL);
    start_a_fight();
    tap("F5");
    blind_frames(100);
    send_input("keydown r");
    blind_frames(20);
    send_input("keyup r click 1");
    blind_frames(40);
    tap("F9");
    blind_frames(200);
    uint64_t played = state_hash();
    quit();
    assert_int_equal(unlink(level.text), 0);

    run_tool("%s replay verify %s", pawl_program, replay.text);
    launch("--replay", replay.text, NULL);
    tap("Right");
    assert_int_equal(pawl_playback_status(game->level.run.playback)->step, 2 + 300 + 2);
    tap("Left");
    send_input("keydown w"); /* watching is not playing */
    blind_frames(600);
    send_input("keyup w");
    frames(1);
    assert_int_equal(game->api.screen, PAWL_SCREEN_REPLAY_OVER);
    assert_int_equal(state_hash(), played);
    assert_false(pawl_playback_status(game->level.run.playback)->divergence.found);
    quit();
}

TEST(each_further_level_of_a_recording_gets_a_file_of_its_own)
{
    launch(write_level("arena.json", arena).text, "--record", scratch_path("run.replay").text,
           NULL);
    write_level("arena.json", arena);
    blind_frames(60);
    assert_int_equal(close_game(), 0);
    run_tool("%s replay verify %s %s", pawl_program, scratch_path("run.replay").text,
             scratch_path("run-2.replay").text);
}

TEST(the_number_of_a_further_recording_skips_a_file_that_is_there)
{
    TestPath other = scratch_path("taken-2.replay");
    run_tool("cp %s %s", source_path("tests/stored/shooter-1.replay").text, other.text);
    write_small_level("second.json", "Second", NULL);
    launch(write_small_level("first.json", "First", "second").text, "--record",
           scratch_path("taken.replay").text, NULL);
    reach_exit();
    choose("Next level");
    play_until(1);
    assert_int_equal(close_game(), 0);
    run_tool("cmp %s %s", source_path("tests/stored/shooter-1.replay").text, other.text);
    assert_int_equal(steps_in_replay(scratch_path("taken-3.replay").text), 60);
}

TEST(a_replay_neither_saves_nor_loads)
{
    use_small_campaign();
    launch("--replay", source_path("tests/stored/shooter-1.replay").text, NULL);
    tap("F5 F9 Escape");
    assert_false(is_offered("Quick save"));
    assert_false(is_offered("Load game"));
    assert_false(pawl_save_slots_any(&game->saver.slots));
    close_game();
}

TEST(a_long_fight_at_deaths_door_is_autosaved_too_and_the_last_safe_moment_is_kept)
{
    launch(write_level("arena.json", arena).text, NULL);
    tap("w");
    play_until(6);
    pawl_entity_teleport(sim(), game->api.seats[0].entity, pawl_vec3(0, 0, -26));
    while (steps() < 30 * PAWL_STEPS_PER_SECOND) {
        health()->points = 22; /* more than one blow takes, and less than three seconds of them */
        blind_frames(1);
        pawl_saver_wait(&game->saver);
        if (steps() % 30 == 0) {
            assert_true(steps() - slot_named(PAWL_AUTO_SAVE).point.steps <
                        10 * PAWL_STEPS_PER_SECOND);
        }
    }
    die();
    assert_true(slot_named(PAWL_AUTO_SAVE).point.in_danger);
    assert_string_equal(caption_of("Safe autosave"), "Arena, 0:05");
    quit();
}

TEST(a_campaign_without_monsters_leaves_the_starts_of_levels_alone)
{
    use_small_campaign();
    launch(NULL);
    choose("New game");
    tap("Escape");
    choose("Title screen");
    game->options.no_actors = true;
    choose("New game");
    choose("Start over");
    assert_contains(file_text(data_path("levels/01.json").text), "\"noMonsters\": false");
    quit();
}

TEST(a_game_goes_on_with_or_without_monsters_as_it_was_saved)
{
    TestPath level = write_level("arena.json", arena);
    launch(level.text, NULL);
    tap("F5");
    game->options.no_actors = game->level.run.entry.no_actors = true;
    write_level("arena.json", arena);
    blind_frames(30);
    assert_int_equal(shooter_tally(sim()).monsters, 0);
    tap("F9");
    assert_int_equal(shooter_tally(sim()).monsters, 1);
    assert_contains(game->api.seats[0].messages.items[0].text, "with monsters");
    quit();
}

TEST(a_game_goes_on_at_the_difficulty_that_it_was_saved_at)
{
    TestPath level = write_level("arena.json", arena);
    launch(level.text, "--difficulty", "hard", NULL);
    tap("F5");
    quit();
    launch(level.text, NULL);
    assert_int_equal(pawl_sim_desc(sim())->difficulty, PAWL_DIFFICULTY_NORMAL);
    tap("F9");
    assert_int_equal(pawl_sim_desc(sim())->difficulty, PAWL_DIFFICULTY_HARD);
    assert_contains(game->api.seats[0].messages.items[0].text, "saved on hard");
    quit();
}

static void play_at_random(PawlRun *run, PawlRandom *random)
{
    for (uint32_t left = pawl_random_below(random, 300); left > 0; left--) {
        uint32_t actions = pawl_random_below(random, PAWL_ACTION_BIT(PAWL_ACTION_REWIND) - 1);
        pawl_sim_step(run->sim, &(PawlInput){.move = pawl_vec2(0, 1),
                                             .look = pawl_vec2(0.002f, 0),
                                             .held = actions,
                                             .pressed = actions});
    }
}

static void assert_opens_the_same(const PawlRun *run, const PawlBuffer *text)
{
    PawlIssues issues = {0};
    PawlSave *save = pawl_save_parse(text->data, text->size, NULL, NULL);
    assert_non_null(save);
    PawlRunDesc desc = run->desc;
    desc.seed = 0;
    PawlRunEntry entry;
    PawlRun again;
    assert_true(pawl_run_entry_from_save(&entry, &desc, save, &issues));
    assert_true(pawl_run_open_save(&again, &desc, &entry, save, &issues));
    assert_int_equal(pawl_state_hash(pawl_sim_state(again.sim)),
                     pawl_state_hash(pawl_sim_state(run->sim)));
    assert_memory_equal(entry.loadout, run->entry.loadout, sizeof(ShooterLoadout));
    assert_int_equal(entry.campaign, run->entry.campaign);
    assert_true(pawl_path_same(entry.path.text, run->entry.path.text));
    pawl_run_close(&again);
    pawl_save_destroy(save);
    pawl_issues_free(&issues);
}

TEST(a_game_saved_in_a_map_opens_again_the_same)
{
    const PawlGameDesc shooter = shooter_game(shooter_kinds(), NULL);
    const PawlRunDesc desc = {
        .kinds = shooter.kinds, .loadout = shooter.loadout, .actors = shooter.actors};
    PawlRunEntry entry = pawl_run_entry(&desc, source_path("tests/map/yard.map").text);
    PawlRandom random = pawl_random_seed(2, 0);
    PawlIssues issues = {0};
    PawlBuffer text = {0};
    PawlRun run;
    assert_true(pawl_run_open_level(&run, &desc, &entry, &issues));
    play_at_random(&run, &random);
    assert_true(pawl_run_encode(&run, NULL, &text, NULL));
    assert_opens_the_same(&run, &text);
    pawl_buffer_free(&text);
    pawl_issues_free(&issues);
    pawl_run_close(&run);
}

TEST(whatever_game_is_saved_opens_again_the_same)
{
    static const char *const files[] = {"plain.json", "ü \"q\" %s.json", "latin\xFC.json"};
    const PawlGameDesc shooter = shooter_game(shooter_kinds(), NULL);
    PawlRunDesc desc = {
        .kinds = shooter.kinds, .loadout = shooter.loadout, .actors = shooter.actors};
    PawlRandom random = pawl_random_seed(2, 0);
    int refused = 0;
    for (int round = 0; round < 40; round++) {
        TestPath level = write_level(files[round % PAWL_COUNT(files)], arena);
        desc.seed = (uint64_t)round;
        PawlRunEntry entry = pawl_run_entry(&desc, level.text);
        entry.no_actors = pawl_random_below(&random, 2);
        entry.campaign = pawl_random_below(&random, 2);
        PawlIssues issues = {0};
        PawlRun run;
        assert_true(pawl_run_open_level(&run, &desc, &entry, &issues));
        assert_int_equal(unlink(level.text), 0);
        play_at_random(&run, &random);
        ShooterLoadout loadout = shooter_loadout_of(run.sim, pawl_player(run.sim, 0));
        bool spoilt = pawl_random_below(&random, 8) == 0;
        loadout.armour = spoilt ? NAN : loadout.armour;
        memcpy(run.entry.loadout, &loadout, sizeof loadout);
        PawlBuffer text = {0};
        assert_int_equal(pawl_run_encode(&run, NULL, &text, NULL), !spoilt);
        refused += spoilt;
        if (!spoilt) {
            assert_opens_the_same(&run, &text);
        }
        pawl_buffer_free(&text);
        pawl_issues_free(&issues);
        pawl_run_close(&run);
    }
    assert_int_not_equal(refused, 0);
}

TEST(a_replay_of_an_earlier_version_says_so)
{
    launch("--replay", source_path("tests/stored/shooter-1.replay").text, NULL);
    char verdict[512];
    assert_false(pawl_run_describe_playback(game->api.run, verdict, sizeof verdict));
    assert_contains(verdict, "recorded by an earlier version");
    bool shown = false;
    for (int i = 0; i < PAWL_MAX_MESSAGES; i++) {
        shown |= strcmp(game->api.seats[0].messages.items[i].text, verdict) == 0;
    }
    assert_true(shown);
    close_game();
}

int run_save_tests(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_save_taken_mid_fight_goes_on_with_the_same_hashes_after_a_restart_too),
        GAME_TEST(a_save_whose_level_has_changed_goes_on_in_the_level_as_it_was_until_a_restart),
        GAME_TEST(continue_resumes_the_campaign_where_it_was_left_and_new_game_asks_first),
        GAME_TEST(the_campaign_outlives_a_change_to_its_level_while_it_is_played_and_after),
        GAME_TEST(all_of_a_data_folder_of_version_1_opens),
        GAME_TEST(a_campaign_save_of_version_1_is_continued),
        GAME_TEST(a_recorded_fight_with_a_rewind_and_a_load_verifies_and_replays_to_the_same_state),
        GAME_TEST(each_further_level_of_a_recording_gets_a_file_of_its_own),
        GAME_TEST(the_number_of_a_further_recording_skips_a_file_that_is_there),
        GAME_TEST(a_replay_neither_saves_nor_loads),
        GAME_TEST(a_long_fight_at_deaths_door_is_autosaved_too_and_the_last_safe_moment_is_kept),
        GAME_TEST(a_campaign_without_monsters_leaves_the_starts_of_levels_alone),
        GAME_TEST(a_game_goes_on_with_or_without_monsters_as_it_was_saved),
        GAME_TEST(a_game_goes_on_at_the_difficulty_that_it_was_saved_at),
        GAME_TEST(a_game_saved_in_a_map_opens_again_the_same),
        GAME_TEST(whatever_game_is_saved_opens_again_the_same),
        GAME_TEST(a_replay_of_an_earlier_version_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
