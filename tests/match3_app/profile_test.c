#include "model_tests.h"

#include <jansson.h>
#include <string.h>
#include <sys/stat.h>

static void write_profile(Player *player, const char *text, size_t size)
{
    assert_true(pawl_file_write(player_file(player).text, text, size, NULL));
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
    player->profile.settings =
        (Settings){.language = "vi",
                   .host = {.effects_volume = 0.3f, .muted = true, .fullscreen = true},
                   .reduced_motion = true};
    assert_true(profile_claim_boost(&player->profile, 1000000, NULL));
    player_restart(player);
    const Settings *settings = &player->profile.settings;
    assert_string_equal(player->warnings, "");
    assert_string_equal(settings->language, "vi");
    assert_true(settings->host.effects_volume == 0.3f && settings->host.music_volume == 0);
    assert_true(settings->host.muted && settings->reduced_motion && settings->host.fullscreen);
    assert_int_equal(player->profile.boosters.counts[0], 1);
    assert_int_equal(profile_boost_wait(&player->profile, 1000001), 4 * 3600);
    assert_int_equal(profile_boost_wait(&player->profile, 15399999), 1);
    assert_int_equal(profile_boost_wait(&player->profile, 15400000), 0);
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

TEST(a_clock_set_back_a_year_locks_the_free_boost_for_one_wait)
{
    const int64_t now = 1000000000000;
    Player *player = player_create();
    assert_true(profile_claim_boost(&player->profile, now + 31536000000, NULL));
    assert_int_equal(profile_boost_wait(&player->profile, now), 4 * 3600);
    player_restart(player);
    assert_int_equal(profile_boost_wait(&player->profile, now + FREE_BOOST_WAIT_MS - 1), 1);
    assert_int_equal(profile_boost_wait(&player->profile, now + FREE_BOOST_WAIT_MS), 0);
    player_destroy(player);
}

static void finish_stage(Player *player, int target)
{
    player_open(player, write_stage("short", "1211 ....", 5, 1, target), 3);
    assert_true(session_swap(&player->session, (PawlSwap){{0, 0}, {0, 1}}));
    player_restart(player);
    assert_false(saved_game_in_stage(&player->profile, 3));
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
                                          "{\"version\":1,\"settings\":{\"language\":7}}",
                                          "{}",
                                          "{\"version\":4,\"boosters\":{\"101\":7}}",
                                          "{\"version\":1,\"boosters\":{\"101\":-1}}",
                                          "{\"version\":1,\"Boosters\":{\"101\":7}}",
                                          "{\"version\":1,\"results\":{\"501\":\"cleared\"}}"};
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
        assert_file_holds(pawl_path_join(player->folder.text, name).text, damaged[i],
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
    assert_int_equal(profile_next_stage(&player->profile, 25), 2);
    player_destroy(player);
}

TEST(a_damaged_game_in_progress_is_set_aside_and_the_stage_starts_afresh)
{
    Player *player = player_create();
    player_open(player, campaign_stage(1), 1);
    player_move(player);
    json_object_set_new(json_object_get(player->profile.games, "1"), "save",
                        json_string("scribble"));
    assert_true(profile_save(&player->profile, NULL));
    player_restart(player);
    player_open(player, campaign_stage(1), 1);
    assert_int_equal(pawl_match3_board(player->session.game)->turns, 0);
    assert_true(pawl_path_exists(player->profile.set_aside.text));
    player_destroy(player);
}

TEST(a_newer_profile_is_refused_by_name)
{
    Player *player = player_create();
    write_profile(player, "{\"version\":4}", 13);
    assert_contains(player->profile.fault.message, "profile");
    assert_contains(player->profile.fault.message, "version 4");
    player_destroy(player);
}

TEST(a_profile_that_the_system_cannot_read_is_neither_moved_nor_replaced)
{
    Player *player = player_create();
    assert_int_equal(mkdir(player_file(player).text, 0700), 0);
    player_restart(player);
    assert_string_equal(player->profile.set_aside.text, "");
    assert_int_equal(remove(player_file(player).text), 0);
    assert_false(profile_save(&player->profile, NULL));
    player_destroy(player);
}

TEST(two_copies_of_the_game_each_keep_their_own_progress)
{
    Player *first = player_create();
    assert_true(profile_claim_boost(&first->profile, 0, NULL));
    Player *second = player_create();
    second->folder = first->folder;
    player_restart(second);
    assert_contains(second->warnings, "copy-2");
    assert_true(profile_claim_boost(&second->profile, 99000, NULL));
    player_restart(first);
    assert_int_equal(first->profile.boosters.counts[1], 0);
    pawl_format(second->folder.text, sizeof second->folder.text, "%s", second->data.path.text);
    player_restart(second);
    assert_int_equal(second->profile.boosters.counts[1], 1);
    player_destroy(first);
    player_destroy(second);
}

/* From 0 to `most`, but one time in forty just past it. */
static int at_times_past(PawlRandom *random, int most)
{
    return pawl_random_below(random, 40) ? (int)pawl_random_below(random, most + 1) : most + 1;
}

static void scramble(Player *player, PawlRandom *random)
{
    static const char *const files[] = {"plain", "ph\u1edf \"1\"", "not\377utf8", "two\nlines"};
    Profile *profile = &player->profile;
    TestPath file = write_stage("scrambled", "..... ..... ..... .....", 4, 9, 999);
    TestPath named = scratch_path(files[pawl_random_below(random, PAWL_COUNT(files))]);
    assert_int_equal(rename(file.text, named.text), 0);
    player_open(player, named,
                (int)pawl_random_below(random, 2) *
                    (1 + (int)pawl_random_below(random, MOST_STAGES)));
    player_move(player);
    profile->settings = (Settings){.host = {.effects_volume = at_times_past(random, 100) / 100.0f,
                                            .music_volume = 1 - at_times_past(random, 100) / 100.0f,
                                            .muted = pawl_random_below(random, 2)}};
    profile->hammers = at_times_past(random, MOST_BOOSTERS);
    profile->stars[1 + pawl_random_below(random, MOST_STAGES)] =
        at_times_past(random, PAWL_STAGE_STARS);
    profile->scores[1 + pawl_random_below(random, MOST_STAGES)] =
        pawl_random_below(random, UINT32_MAX);
    for (int i = 0; i < PAWL_SPECIAL_COUNT; i++) {
        profile->boosters.counts[i] = at_times_past(random, MOST_BOOSTERS);
    }
    profile->next_free_boost = (int64_t)(9 - at_times_past(random, 9)) * ((int64_t)1 << 50);
    profile->last_stage = at_times_past(random, MOST_STAGES);
    profile->results[1 + pawl_random_below(random, MOST_STAGES)] =
        pawl_random_below(random, RESULT_CLEARED + 1);
}

TEST(whatever_profile_is_saved_is_read_back_the_same)
{
    PawlRandom random = pawl_random_seed(12, 0);
    Player *player = player_create();
    int refused = 0;
    for (int round = 0; round < 60; round++) {
        scramble(player, &random);
        PawlBuffer written = {0};
        bool saved = profile_save(&player->profile, NULL);
        assert_int_equal(profile_encode(&player->profile, &written, NULL), saved);
        player_restart(player);
        assert_string_equal(player->warnings, "");
        PawlBuffer read = {0};
        assert_true(profile_encode(&player->profile, &read, NULL));
        if (saved) {
            assert_string_equal(read.data, written.data);
        }
        refused += !saved;
        pawl_buffer_free(&written);
        pawl_buffer_free(&read);
    }
    assert_in_range(refused, 5, 30);
    player_destroy(player);
}

int run_profile_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_boosters_and_the_cooldown_survive_a_restart),
        cmocka_unit_test(a_profile_of_version_1_opens_whole),
        cmocka_unit_test(a_clock_set_back_a_year_locks_the_free_boost_for_one_wait),
        cmocka_unit_test(a_win_replaces_a_loss_and_a_later_loss_does_not_erase_it),
        cmocka_unit_test(an_unreadable_profile_is_reported_and_kept_byte_for_byte),
        cmocka_unit_test(one_bad_entry_does_not_cost_the_rest),
        cmocka_unit_test(a_damaged_game_in_progress_is_set_aside_and_the_stage_starts_afresh),
        cmocka_unit_test(a_newer_profile_is_refused_by_name),
        cmocka_unit_test(a_profile_that_the_system_cannot_read_is_neither_moved_nor_replaced),
        cmocka_unit_test(two_copies_of_the_game_each_keep_their_own_progress),
        cmocka_unit_test(whatever_profile_is_saved_is_read_back_the_same),
    };
    return cmocka_run_group_tests_name("profile", tests, NULL, NULL);
}
