/* Quick saves, Continue, and recording. */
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

    launch("--seed", "99", NULL);
    assert_false(app_has_save(&app, AUTO_SAVE)); /* a FILE leaves the campaign alone */
    tap("Down Return");
    assert_int_equal(hash_at_step(420), expected);
    quit();
}

TEST(a_damaged_save_or_one_of_another_level_is_refused_and_the_game_runs_on)
{
    TestPath level = write_level("arena.json", arena);
    launch(level.text, NULL);
    tap("F5");
    write_level("arena.json", "{'brushes': [{'at': [0, -0.5, 0], 'size': [9, 1, 9]}],"
                              " 'entities': [{'type': 'player_spawn'}]}");
    blind_frames(100);
    for (int damaged = 0; damaged < 2; damaged++) {
        uint32_t steps = pawl_sim_steps(app.run.sim);
        tap("F9");
        assert_int_equal(pawl_sim_steps(app.run.sim), steps + 2);
        assert_contains(app.faults.file.text, QUICK_SAVE);
        assert_contains(app.faults.issues.first_error.message, damaged ? "end" : "Arena");
        assert_int_equal(truncate(data_path(QUICK_SAVE).text, 200), 0);
    }
    quit();
}

TEST(continue_resumes_the_campaign_where_it_was_left_and_new_game_asks_first)
{
    launch(NULL);
    tap("Return");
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
    tap("Down Return");
    assert_int_equal(app.screen, SCREEN_START_OVER);
    tap("Return");
    send_input("key Return");
    frames(1);
    assert_int_equal(app.screen, SCREEN_PLAYING);
    assert_int_equal(state_hash(), left);
    quit();
}

TEST(a_campaign_save_outlives_a_change_to_its_level)
{
    launch(write_level("arena.json", arena).text, NULL);
    app.run.desc.campaign = true;
    start_a_fight();
    tap("Escape");
    uint64_t left = state_hash();
    quit();

    write_level("arena.json", "{}");
    launch(NULL);
    send_input("key Return");
    frames(1);
    assert_int_equal(state_hash(), left);
    quit();
}

TEST(a_campaign_save_of_version_1_is_continued)
{
    PawlBuffer stored = {0};
    assert_true(
        pawl_file_read(source_path("tests/stored/shooter-continue-1.json").text, &stored, NULL));
    assert_true(path_create_folder(data_path("").text, NULL) &&
                pawl_file_write(data_path(AUTO_SAVE).text, stored.data, stored.size, NULL));
    pawl_buffer_free(&stored);
    launch(NULL);
    send_input("key Return");
    frames(1);
    assert_string_equal(app.run.level->name, "Arena");
    assert_true(app.run.desc.campaign && health()->armour == 50);
    assert_int_equal(shooter_loadout_of(app.run.sim, app.show.player).ammo[SHOOTER_BULLETS], 89);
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
    quit();
    run_tool("%s replay verify %s %s", pawl_program, scratch_path("run.replay").text,
             scratch_path("run-2.replay").text);
}

int run_save_tests(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_save_taken_mid_fight_goes_on_with_the_same_hashes_after_a_restart_too),
        GAME_TEST(a_damaged_save_or_one_of_another_level_is_refused_and_the_game_runs_on),
        GAME_TEST(continue_resumes_the_campaign_where_it_was_left_and_new_game_asks_first),
        GAME_TEST(a_campaign_save_outlives_a_change_to_its_level),
        GAME_TEST(a_campaign_save_of_version_1_is_continued),
        GAME_TEST(a_recorded_fight_with_a_rewind_and_a_load_verifies_and_replays_to_the_same_state),
        GAME_TEST(each_further_level_of_a_recording_gets_a_file_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
