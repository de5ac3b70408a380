/* No game in progress and no booster is lost unasked. */
#include "model_tests.h"

#include <jansson.h>
#include <stdio.h>

#define PICTURE "...... ...... ...... ...... ......"

static uint64_t hash_of(const Player *player)
{
    return pawl_state_hash(pawl_match3_state(player->session.game));
}

static const PawlBoard *board_of(const Player *player)
{
    return pawl_match3_board(player->session.game);
}

static void open_file(Player *player, TestPath stage, Opening opening)
{
    PawlIssues issues = {0};
    assert_true(session_open(&player->session, stage.text, 0, opening, &issues));
    pawl_issues_free(&issues);
    pawl_show_advance(&player->session.show, 100);
}

/* Returns the state's hash. */
static uint64_t move_and_boost(Player *player)
{
    player_move(player);
    profile_add_boosters(&player->profile, PAWL_TILE_DRAGON_FLY, 1);
    assert_true(session_boost(&player->session, (PawlBoardCell){0, 0}, PAWL_TILE_DRAGON_FLY, NULL));
    pawl_show_advance(&player->session.show, 100);
    return hash_of(player);
}

static Player *released_player(void)
{
    return player_from("tests/stored/match3-data-1/profile.json");
}

static void assert_boosters(const Player *player, const char *counts)
{
    const uint32_t *held = player->profile.boosters.counts;
    assert_string_equal(
        pawl_path("%u %u %u %u %u", held[0], held[1], held[2], held[3], held[4]).text, counts);
}

TEST(a_game_goes_on_in_its_stage_as_it_was_until_it_is_restarted)
{
    for (int number = 0; number <= 1; number++) {
        Player *player = player_create();
        player_open(player, write_stage("changing", PICTURE, 6, 10, 99), number);
        uint64_t left = move_and_boost(player);
        player_restart(player);
        player_open(player, write_stage("changing", ".... .... ....", 4, 30, 99), number);
        assert_int_equal(hash_of(player), left);
        player_move(player);
        assert_int_equal(board_of(player)->moves_left, 8);
        assert_true(session_restart(&player->session, false, NULL));
        assert_int_equal(board_of(player)->moves_left, 30);
        player_destroy(player);
    }
}

TEST(an_edit_waits_for_a_game_in_progress_unless_the_rules_are_the_same)
{
    Player *player = player_create();
    player_open(player, write_stage("live", PICTURE, 6, 10, 99), 0);
    open_file(player, write_stage("live", PICTURE, 6, 11, 99), OPEN_EDITED);
    assert_int_equal(board_of(player)->moves_left, 11);
    uint64_t left = move_and_boost(player);
    open_file(player, write_stage("live", PICTURE, 6, 12, 99), OPEN_EDITED);
    assert_int_equal(hash_of(player), left);
    assert_int_equal(player->session.newer_stage->moves, 12);
    open_file(player, write_stage("live", PICTURE, 6, 11, 99), OPEN_EDITED);
    assert_int_equal(hash_of(player), left);
    assert_null(player->session.newer_stage);
    assert_true(player->session.slot.boosted);
    player_destroy(player);
}

TEST(each_file_has_its_own_game_which_follows_it_when_it_moves)
{
    Player *player = player_create();
    TestPath first = write_stage("first", PICTURE, 6, 10, 99);
    TestPath twin = write_stage("twin", PICTURE, 6, 10, 99);
    player_open(player, first, 0);
    uint64_t in_first = move_and_boost(player);
    player_open(player, twin, 0);
    assert_int_equal(board_of(player)->turns, 0);
    uint64_t in_twin = move_and_boost(player);
    player_restart(player);
    player_open(player, scratch_path("./twin"), 0);
    assert_int_equal(hash_of(player), in_twin);
    assert_int_equal(rename(first.text, scratch_path("moved").text), 0);
    player_open(player, scratch_path("moved"), 0);
    assert_int_equal(hash_of(player), in_first);
    player_destroy(player);
}

TEST(a_repeatable_run_replaces_only_its_own_kind_of_game)
{
    Player *player = player_create();
    TestPath stage = write_stage("seeded", PICTURE, 6, 10, 99);
    player_open(player, stage, 0);
    player_move(player);
    uint64_t by_hand = hash_of(player);
    static const size_t games_after[] = {2, 2, 2, 3};
    for (size_t run = 0; run < PAWL_COUNT(games_after); run++) {
        player_restart(player);
        player->session.seed = 77;
        open_file(player, stage, OPEN_AFRESH);
        assert_int_equal(board_of(player)->turns, 0);
        if (run == 2) {
            move_and_boost(player);
        }
        player_move(player);
        assert_int_equal(json_object_size(player->profile.games), games_after[run]);
    }
    for (int later_games = 2; later_games > 0; later_games--) {
        assert_true(session_restart(&player->session, false, NULL));
        player_open(player, stage, 0);
    }
    assert_int_equal(hash_of(player), by_hand);
    player_destroy(player);
}

TEST(the_latest_stage_with_a_game_is_found_after_another_is_given_up)
{
    Player *player = player_create();
    static const int played[] = {7, 2, 9};
    for (size_t i = 0; i < PAWL_COUNT(played); i++) {
        player_open(player, campaign_stage(played[i]), played[i]);
        player_move(player);
    }
    assert_int_equal(saved_game_latest_stage(&player->profile, 25), 9);
    assert_true(session_restart(&player->session, false, NULL));
    player_restart(player);
    assert_int_equal(saved_game_latest_stage(&player->profile, 25), 2);
    player_destroy(player);
}

TEST(a_released_data_folder_opens_whole_whether_or_not_the_campaign_has_changed)
{
    static const struct {
        int stage;
        uint32_t turns;
    } games[] = {{3, 2}, {12, 4}, {25, 3}};
    uint64_t hashes[PAWL_COUNT(games)];
    for (int changed = 0; changed <= 1; changed++) {
        Player *player = released_player();
        assert_int_equal(saved_game_latest_stage(&player->profile, 25), 12);
        for (size_t i = 0; i < PAWL_COUNT(games); i++) {
            int number = games[i].stage;
            player_open(player, changed ? campaign_stage(number) : classic_stage(number), number);
            assert_int_equal(board_of(player)->turns, games[i].turns);
            hashes[i] = changed ? hashes[i] : hash_of(player);
            assert_int_equal(hash_of(player), hashes[i]);
            assert_true(profile_save(&player->profile, NULL));
            assert_string_equal(player->warnings, "");
            player_restart(player);
        }
        assert_boosters(player, "3 2 1 1 2");
        assert_string_equal(player->profile.settings.language, "vi");
        assert_near(player->profile.settings.host.music_volume, 0.5, 0);
        assert_int_equal(profile_count_results(&player->profile, RESULT_CLEARED), 2);
        assert_int_equal(player->profile.results[4], RESULT_LOST);
        player_destroy(player);
    }
}

static void add_stage_hash(const PawlJson *line, void *sum)
{
    PawlBuffer text = {0};
    pawl_json_write(line->value, &text);
    PawlStage *stage = pawl_stage_parse(text.data, text.size, NULL, NULL);
    assert_non_null(stage);
    *(uint64_t *)sum += stage->hash;
    pawl_stage_destroy(stage);
    pawl_buffer_free(&text);
}

TEST(the_former_stages_have_the_hashes_that_version_1_stored)
{
    PawlBuffer text = {0};
    PawlIssues issues = {0};
    uint64_t sum = 0;
    assert_true(pawl_file_read(MATCH3_ASSETS "/former_stages.jsonl", &text, NULL));
    assert_true(pawl_json_each_line(text.data, text.size, &issues, add_stage_hash, &sum));
    assert_int_equal(sum, 0x995BC2FCFED41007u);
    pawl_buffer_free(&text);
}

TEST(a_version_1_game_whose_stage_is_gone_gives_its_specials_back_once)
{
    Player *player = released_player();
    TestPath other = write_stage("other", PICTURE, 6, 10, 99);
    for (int run = 0; run < 2; run++) {
        player->session.former_stages = NULL;
        player_open(player, other, 3);
        assert_int_equal(player->session.boosters_returned, run == 0);
        player_restart(player);
        assert_boosters(player, "4 3 1 2 2");
    }
    player_open(player, classic_stage(3), 3);
    assert_int_equal(board_of(player)->turns, 2);
    assert_boosters(player, "3 2 1 1 2");
    player_destroy(player);
}

TEST(a_version_1_game_in_a_file_outlasts_a_game_in_another)
{
    Player *player = player_from("tests/stored/match3-profile-1.json");
    player_open(player, write_stage("other", PICTURE, 6, 10, 99), 0);
    player_move(player);
    player_restart(player);
    player_open(player, source_path("tests/stored/stage-1.json"), 0);
    assert_int_equal(board_of(player)->turns, 1);
    assert_int_equal(player->profile.boosters.counts[2], 4);
    player_destroy(player);
}

int run_saved_games_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_goes_on_in_its_stage_as_it_was_until_it_is_restarted),
        cmocka_unit_test(an_edit_waits_for_a_game_in_progress_unless_the_rules_are_the_same),
        cmocka_unit_test(each_file_has_its_own_game_which_follows_it_when_it_moves),
        cmocka_unit_test(a_repeatable_run_replaces_only_its_own_kind_of_game),
        cmocka_unit_test(the_latest_stage_with_a_game_is_found_after_another_is_given_up),
        cmocka_unit_test(
            a_released_data_folder_opens_whole_whether_or_not_the_campaign_has_changed),
        cmocka_unit_test(the_former_stages_have_the_hashes_that_version_1_stored),
        cmocka_unit_test(a_version_1_game_whose_stage_is_gone_gives_its_specials_back_once),
        cmocka_unit_test(a_version_1_game_in_a_file_outlasts_a_game_in_another),
    };
    return cmocka_run_group_tests_name("saved games", tests, NULL, NULL);
}
