/* What a save holds, and recording. */
#include "driver.h"

#include <string.h>
#include <unistd.h>

/* Leaves the runner wounded and coming. */
static void start_a_fight(void)
{
    send_input("keydown w");
    blind_frames(90);
    send_input("keyup w click 1");
    blind_frames(30);
    assert_true(app.show.recent.hit_at > 0);
}

static uint64_t hash_at_step(uint32_t step)
{
    assert_true(pawl_sim_steps(app.run.sim) < step);
    blind_frames((int)(step - pawl_sim_steps(app.run.sim)));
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
    assert_string_equal(app.run.level->name, "Rebuilt");
    tap("F9");
    assert_int_equal(hash_at_step(300), expected);
    tap("Escape");
    choose("Restart level");
    choose("Restart");
    assert_string_equal(app.run.level->name, "Rebuilt");
    quit();
}

TEST(continue_resumes_the_campaign_where_it_was_left_and_new_game_asks_first)
{
    launch(NULL);
    choose("New game");
    assert_contains(app.run.desc.path.text, FIRST_LEVEL);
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
    assert_int_equal(app.screen, SCREEN_PLAYING);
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
    assert_string_equal(app.run.level->name, "Arena");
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
    write_data(AUTO_SAVE, file_text(source_path("tests/stored/shooter-continue-1.json").text));
    launch(NULL);
    choose("Continue");
    assert_string_equal(app.run.level->name, "Arena");
    assert_true(app.run.desc.campaign && health()->armour == 50);
    assert_int_equal(shooter_loadout_of(app.run.sim, app.show.player).ammo[SHOOTER_BULLETS], 89);
    quit();
}

static void assert_game(const char *level, uint32_t step, PawlVec3 place, uint32_t kills,
                        uint32_t bullets)
{
    assert_contains(app.run.desc.path.text, level);
    assert_int_equal(steps(), step);
    assert_vec3_near(feet(), place, 1e-5);
    assert_int_equal(shooter_tally(app.run.sim).kills, kills);
    assert_int_equal(inventory()->ammo[SHOOTER_BULLETS], bullets);
}

TEST(all_of_a_data_folder_of_version_1_opens)
{
    run_tool("cp -r %s %s", source_path("tests/stored/shooter-data-1").text, data_path("").text);
    use_small_campaign(); /* the saves hold their levels */
    launch(NULL);
    assert_int_equal(app.faults.issues.count, 0);
    assert_true(app.settings.invert);
    assert_near(app.settings.field_of_view, 100, 0);
    assert_near(app.settings.music_volume, 0.5, 0);
    assert_int_equal(app.saves.list.count, 2);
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
    assert_contains(app.run.desc.path.text, "02.json");
    assert_int_equal(steps(), 0);
    assert_memory_not_equal(inventory()->ammo, shooter_starting_loadout.ammo,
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
    assert_int_equal(pawl_playback_status(app.run.playback)->step, 2 + 300 + 2);
    tap("Left");
    send_input("keydown w"); /* watching is not playing */
    blind_frames(600);
    send_input("keyup w");
    frames(1);
    assert_int_equal(app.screen, SCREEN_REPLAY_OVER);
    assert_int_equal(state_hash(), played);
    assert_false(pawl_playback_status(app.run.playback)->divergence.found);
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
    assert_false(slots_any(&app.saves.slots));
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
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
