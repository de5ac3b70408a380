/* What opens stages, and what earns and spends boosters. */
#include "model_tests.h"

#include <sys/stat.h>

#define ONE_MOVE_FROM_A_WIN "1211. ..... ..... ....."

static void win(Player *player, const char *stars)
{
    player_open(player,
                write_modern_stage("easy", ONE_MOVE_FROM_A_WIN,
                                   pawl_path("'moves':1,'stars':%s", stars).text),
                1);
    player->session.slot.reward = PAWL_TILE_DRAGON_FLY;
    assert_true(session_swap(&player->session, (PawlSwap){{0, 0}, {0, 1}}));
    player_restart(player);
}

static void assert_open_stages(const Player *player, const char *wanted)
{
    PawlBuffer open = {0};
    for (int number = 1; number <= MOST_STAGES; number++) {
        if (profile_stage_is_open(&player->profile, number)) {
            pawl_buffer_print(&open, "%s%d", open.size ? " " : "", number);
        }
    }
    assert_string_equal(open.data, wanted);
    pawl_buffer_free(&open);
}

TEST(a_win_opens_the_next_stage)
{
    Player *player = player_create();
    assert_open_stages(player, "1");
    win(player, "[1,2,3]");
    assert_open_stages(player, "1 2");
    player_destroy(player);
}

TEST(the_first_win_earns_its_reward_and_the_first_three_stars_a_hammer)
{
    Player *player = player_create();
    win(player, "[1,900000,990000]");
    assert_int_equal(profile_boosters(&player->profile, PAWL_TILE_DRAGON_FLY), 1);
    assert_int_equal(player->profile.hammers, FIRST_HAMMERS);
    win(player, "[1,2,3]");
    win(player, "[1,2,3]");
    assert_int_equal(profile_boosters(&player->profile, PAWL_TILE_DRAGON_FLY), 1);
    assert_int_equal(player->profile.hammers, FIRST_HAMMERS + 1);
    player_destroy(player);
}

TEST(a_poorer_win_keeps_the_stars_and_the_best_score)
{
    Player *player = player_create();
    win(player, "[1,2,3]");
    assert_true(player->profile.scores[1] > 0);
    player->profile.scores[1] = 800000;
    win(player, "[1,900000,990000]");
    assert_int_equal(player->profile.stars[1], 3);
    assert_int_equal(player->profile.scores[1], 800000);
    player_destroy(player);
}

TEST(a_free_boost_gives_one_of_the_scarcest_booster)
{
    Player *player = player_create();
    player->profile.boosters = (PawlBoosters){.counts = {4, 4, 1, 4, 4}};
    assert_true(profile_claim_boost(&player->profile, 0, NULL));
    assert_memory_equal(player->profile.boosters.counts, ((uint32_t[]){4, 4, 2, 4, 4}),
                        sizeof player->profile.boosters.counts);
    player_destroy(player);
}

TEST(every_stage_that_a_released_profile_had_played_stays_open_after_its_game_is_dropped)
{
    Player *player = player_from("tests/stored/match3-data-1/profile.json");
    assert_open_stages(player, "1 2 3 4 12 25");
    player_open(player, campaign_stage(25), 25);
    assert_true(session_restart(&player->session, false, NULL));
    player_restart(player);
    assert_open_stages(player, "1 2 3 4 12 25");
    assert_string_equal(player->warnings, "");
    player_destroy(player);
}

TEST(a_released_profile_gets_a_star_for_each_win_and_the_first_hammers)
{
    Player *player = player_from("tests/stored/match3-data-1/profile.json");
    assert_int_equal(profile_count_stars(&player->profile), 2);
    assert_int_equal(player->profile.hammers, FIRST_HAMMERS);
    player_destroy(player);
}

TEST(a_winning_hammer_blow_that_cannot_be_saved_costs_and_earns_nothing)
{
    Player *player = player_create();
    player_open(player, write_modern_stage("blows", "12345 34512 51234 45445", "'moves':5"), 1);
    Session *session = &player->session;
    session->slot.reward = PAWL_TILE_DRAGON_FLY;
    const PawlBoardCell ones[] = {{0, 0}, {1, 3}, {2, 1}};
    for (int blow = 0; blow < 2; blow++) {
        assert_true(session_boost(session, ones[blow], BOOSTER_HAMMER, NULL));
        pawl_show_advance(&session->show, 100);
    }
    chmod(player_file(player).text, 0400);
    assert_false(session_boost(session, ones[2], BOOSTER_HAMMER, NULL));
    assert_int_equal(player->profile.hammers, FIRST_HAMMERS - 2);
    assert_int_equal(player->profile.results[1], RESULT_PLAYED);
    assert_int_equal(profile_boosters(&player->profile, PAWL_TILE_DRAGON_FLY), 0);
    chmod(player_file(player).text, 0600);
    assert_true(session_boost(session, ones[2], BOOSTER_HAMMER, NULL));
    assert_int_equal(player->profile.results[1], RESULT_CLEARED);
    player_destroy(player);
}

TEST(each_campaign_has_a_profile_of_its_own)
{
    Player *player = player_create();
    player->campaign = "tea";
    player_restart(player);
    win(player, "[1,2,3]");
    assert_int_equal(player->profile.results[1], RESULT_CLEARED);
    player->campaign = NULL;
    player_restart(player);
    assert_int_equal(player->profile.results[1], RESULT_NONE);
    player_destroy(player);
}

int run_progress_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_win_opens_the_next_stage),
        cmocka_unit_test(the_first_win_earns_its_reward_and_the_first_three_stars_a_hammer),
        cmocka_unit_test(a_poorer_win_keeps_the_stars_and_the_best_score),
        cmocka_unit_test(a_free_boost_gives_one_of_the_scarcest_booster),
        cmocka_unit_test(
            every_stage_that_a_released_profile_had_played_stays_open_after_its_game_is_dropped),
        cmocka_unit_test(a_released_profile_gets_a_star_for_each_win_and_the_first_hammers),
        cmocka_unit_test(a_winning_hammer_blow_that_cannot_be_saved_costs_and_earns_nothing),
        cmocka_unit_test(each_campaign_has_a_profile_of_its_own),
    };
    return cmocka_run_group_tests_name("progress", tests, NULL, NULL);
}
