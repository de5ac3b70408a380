#include "model_tests.h"

#include <jansson.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void write_profile(Player *player, const char *text, size_t size)
{
    assert_true(pawl_file_write(player->profile.file.text, text, size, NULL));
    player_restart(player);
}

static void assert_file_holds(const char *path, const char *text, size_t size)
{
    PawlBuffer file = {0};
    assert_true(pawl_file_read(path, &file, NULL));
    assert_int_equal(file.size, size);
    assert_true(size == 0 || memcmp(file.data, text, size) == 0);
    pawl_buffer_free(&file);
}

TEST(settings_boosters_and_the_cooldown_survive_a_restart)
{
    Player *player = player_create();
    player->profile.settings = (Settings){"vi", 0.3f, 0, true, true, true};
    assert_true(profile_claim_boost(&player->profile, 1000000, NULL));
    player_restart(player);
    const Settings *settings = &player->profile.settings;
    assert_string_equal(player->warnings, "");
    assert_string_equal(settings->language, "vi");
    assert_true(settings->effects == 0.3f && settings->music == 0);
    assert_true(settings->muted && settings->reduced_motion && settings->fullscreen);
    assert_int_equal(player->profile.boosters.counts[4], 2);
    assert_int_equal(profile_boost_wait(&player->profile, 1000001), 45);
    assert_int_equal(profile_boost_wait(&player->profile, 1044999), 1);
    assert_int_equal(profile_boost_wait(&player->profile, 1045000), 0);
    player_destroy(player);
}

TEST(a_profile_of_version_1_opens_whole)
{
    PawlBuffer file = {0};
    assert_true(
        pawl_file_read(source_path("tests/stored/match3-profile-1.json").text, &file, NULL));
    Player *player = player_create();
    assert_true(profile_claim_boost(&player->profile, 0, NULL)); /* makes its folder */
    write_profile(player, file.data, file.size);
    player_open(player, source_path("tests/stored/stage-1.json"), 0);
    assert_string_equal(player->warnings, "");
    assert_string_equal(player->profile.settings.language, "vi");
    assert_int_equal(player->profile.boosters.counts[2], 4);
    assert_true(player->profile.results[2] == RESULT_CLEARED &&
                player->profile.results[3] == RESULT_LOST);
    assert_int_equal(pawl_match3_board(player->session.game)->turns, 1);
    player_destroy(player);
    pawl_buffer_free(&file);
}

TEST(a_clock_set_back_a_year_locks_the_free_boost_for_45_seconds_once)
{
    const int64_t now = 1000000000000;
    Player *player = player_create();
    assert_true(profile_claim_boost(&player->profile, now + 31536000000, NULL));
    assert_int_equal(profile_boost_wait(&player->profile, now), 45);
    player_restart(player);
    assert_int_equal(profile_boost_wait(&player->profile, now + 45000), 0);
    player_destroy(player);
}

static void finish_stage(Player *player, int target)
{
    player_open(player, write_stage("short", "1211 ....", 5, 1, target), 3);
    assert_true(session_swap(&player->session, (PawlSwap){{0, 0}, {0, 1}}));
    player_restart(player);
    assert_null(player->profile.games[3]);
}

TEST(a_win_replaces_a_loss_and_a_later_loss_does_not_erase_it)
{
    Player *player = player_create();
    finish_stage(player, 999);
    assert_int_equal(player->profile.results[3], RESULT_LOST);
    finish_stage(player, 1);
    finish_stage(player, 999);
    assert_int_equal(player->profile.results[3], RESULT_CLEARED);
    assert_int_equal(profile_count_results(&player->profile, RESULT_LOST), 1);
    player_destroy(player);
}

TEST(an_unreadable_profile_is_reported_and_kept_byte_for_byte)
{
    static const char *const damaged[] = {"",
                                          "{\"version\":1,\"boos",
                                          "[]",
                                          "{\"version\":1,\"settings\":{\"language\":\"VI\"}}",
                                          "{}",
                                          "{\"version\":2,\"boosters\":{\"101\":7}}",
                                          "{\"version\":1,\"boosters\":{\"101\":-1}}",
                                          "{\"version\":1,\"Boosters\":{\"101\":7}}",
                                          "{\"version\":1,\"results\":{\"26\":\"cleared\"}}"};
    Player *player = player_create();
    for (size_t i = 0; i < PAWL_COUNT(damaged); i++) {
        write_profile(player, damaged[i], strlen(damaged[i]));
        assert_contains(player->warnings, "profile.json");
        assert_contains(player->warnings, player->profile.set_aside.text);
        assert_int_equal(player->profile.boosters.counts[0], 0);
        assert_true(profile_claim_boost(&player->profile, 0, NULL));
    }
    for (size_t i = 0; i < PAWL_COUNT(damaged); i++) {
        char name[64];
        pawl_format(name, sizeof name, "profile.unreadable-%zu.json", i + 1);
        assert_file_holds(path_join(player->folder.text, name).text, damaged[i],
                          strlen(damaged[i]));
    }
    player_destroy(player);
}

TEST(one_bad_entry_does_not_cost_the_rest)
{
    Player *player = player_create();
    const char *text = quoted(
        "\xEF\xBB\xBF{'version':1.0,'boosters':{'103':4.0},\r\n'results':{'1':'cleared','2':7}}");
    write_profile(player, text, strlen(text));
    assert_contains(player->warnings, "$.results");
    player_restart(player);
    assert_string_equal(player->warnings, "");
    assert_int_equal(player->profile.boosters.counts[2], 4);
    assert_int_equal(profile_next_stage(&player->profile), 2);
    player_destroy(player);
}

TEST(a_damaged_game_in_progress_is_set_aside_and_the_stage_starts_afresh)
{
    Player *player = player_create();
    player_open(player, campaign_stage(1), 1);
    player_move(player);
    json_object_set_new(player->profile.games[1], "save", json_string("scribble"));
    assert_true(profile_save(&player->profile, NULL));
    player_restart(player);
    player_open(player, campaign_stage(1), 1);
    assert_int_equal(pawl_match3_board(player->session.game)->turns, 0);
    assert_true(path_exists(player->profile.set_aside.text));
    player_destroy(player);
}

TEST(a_second_copy_of_the_game_reads_the_profile_but_never_writes_it)
{
    Player *player = player_create();
    assert_true(profile_claim_boost(&player->profile, 0, NULL));
    pid_t second = fork();
    if (second == 0) {
        static Profile other;
        profile_open(&other, player->folder.text, &player->log);
        bool refused = !profile_claim_boost(&other, 99000, NULL);
        _exit(!(refused && other.boosters.counts[0] == 2 &&
                strstr(player->warnings, "another copy")));
    }
    int status = 1;
    waitpid(second, &status, 0);
    assert_int_equal(status, 0);
    player_destroy(player);
}

int run_profile_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_boosters_and_the_cooldown_survive_a_restart),
        cmocka_unit_test(a_profile_of_version_1_opens_whole),
        cmocka_unit_test(a_clock_set_back_a_year_locks_the_free_boost_for_45_seconds_once),
        cmocka_unit_test(a_win_replaces_a_loss_and_a_later_loss_does_not_erase_it),
        cmocka_unit_test(an_unreadable_profile_is_reported_and_kept_byte_for_byte),
        cmocka_unit_test(one_bad_entry_does_not_cost_the_rest),
        cmocka_unit_test(a_damaged_game_in_progress_is_set_aside_and_the_stage_starts_afresh),
        cmocka_unit_test(a_second_copy_of_the_game_reads_the_profile_but_never_writes_it),
    };
    return cmocka_run_group_tests_name("profile", tests, NULL, NULL);
}
