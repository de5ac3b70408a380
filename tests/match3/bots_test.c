/* Bots, ratings and tuning. */
#include "stages.h"

#include "../../libmatch3/src/bots/bot.h"
#include "systems.h"

static PawlRating rate(PawlRatingDesc desc)
{
    PawlRating rating;
    PawlError error = {0};
    if (!pawl_stage_rate(&desc, &rating, &error)) {
        fail_msg("%s", error.message);
    }
    return rating;
}

TEST(the_turns_that_bots_play_without_ids_or_events_are_the_same_turns)
{
    PawlRandom random = pawl_random_seed(7, 0);
    int turns = 0;
    for (int i = 0; i < 600; i++) {
        PawlStage *content = random_stage(&random);
        const Stage *stage = stage_of(content);
        PawlBoard full;
        PawlBoard bare;
        MoveList moves;
        bool started = pawl_board_open(&full, content, i, NULL);
        assert_int_equal(pawl_turn_open(&(Turn){&bare, stage}, i, &moves), started);
        for (; started && full.outcome == PAWL_BOARD_PLAYING; turns++) {
            Move move = bot_move(PAWL_STAGE_BOT_RANDOM, &bare, stage, &moves, &random);
            pawl_turn_play(&(Turn){&bare, stage}, move_from(move), move_to(stage, move), &moves);
            assert_true(pawl_board_swap(&full, content, swap_of(stage, move)));
            bare.next_id = full.next_id;
            assert_memory_equal(&bare, &full, offsetof(PawlBoard, ids));
        }
        pawl_stage_destroy(content);
    }
    assert_true(turns > 3000);
}

TEST(no_bot_can_see_the_refills_to_come_or_the_budget)
{
    PawlRandom random = pawl_random_seed(8, 0);
    for (int i = 0; i < 120; i++) {
        PawlStage *stage = random_stage(&random);
        PawlBoard board;
        if (pawl_board_open(&board, stage, i, NULL)) {
            PawlBoard other = board;
            other.random.state = pawl_random_next(&random);
            other.moves_left = 1;
            PawlSwap swaps[2];
            for (PawlStageBot bot = 0; bot < PAWL_STAGE_BOT_COUNT; bot++) {
                assert_true(pawl_stage_bot_choose(bot, &board, stage, &(PawlRandom){i}, &swaps[0]));
                assert_true(pawl_stage_bot_choose(bot, &other, stage, &(PawlRandom){i}, &swaps[1]));
                assert_memory_equal(&swaps[0], &swaps[1], sizeof *swaps);
                assert_true(pawl_board_accepts(&board, stage, swaps[0]));
            }
        }
        pawl_stage_destroy(stage);
    }
}

TEST(the_random_bot_takes_each_legal_move_equally_often)
{
    PawlStage *stage = planned_stage((StagePlan){"123 4-5 612"});
    PawlBoard board;
    assert_true(pawl_board_open(&board, stage, 0, NULL));
    PawlRandom random = {9};
    int counts[5] = {0};
    for (int i = 0; i < 4000; i++) {
        PawlSwap swap;
        assert_true(pawl_stage_bot_choose(PAWL_STAGE_BOT_RANDOM, &board, stage, &random, &swap));
        counts[2 * swap.from.row + swap.from.column + (swap.to.row == 2) - 1]++;
    }
    for (int i = 0; i < 4; i++) {
        assert_in_range(counts[i], 900, 1100);
    }
    pawl_stage_destroy(stage);
}

TEST(the_hint_is_the_winning_move_and_there_is_none_afterwards)
{
    PawlStage *stage = planned_stage((StagePlan){"11315 45656 22422 63236", .target = 3});
    PawlBoard board;
    assert_true(pawl_board_open(&board, stage, 0, NULL));
    PawlSwap hint;
    assert_true(pawl_board_hint(&board, stage, &hint));
    assert_memory_equal(&hint, (&(PawlSwap){{0, 2}, {0, 3}}), sizeof hint);
    assert_true(pawl_board_swap(&board, stage, hint));
    assert_false(pawl_board_hint(&board, stage, &hint));
    pawl_stage_destroy(stage);
}

/* Frees the stages. */
static void assert_bots_rank(PawlStage **stages, size_t count)
{
    static const uint32_t games[PAWL_STAGE_BOT_COUNT] = {200, 150, 20};
    double rates[PAWL_STAGE_BOT_COUNT] = {0};
    for (size_t i = 0; i < count; i++) {
        for (PawlStageBot bot = 0; bot < PAWL_STAGE_BOT_COUNT; bot++) {
            rates[bot] +=
                rate((PawlRatingDesc){stages[i], bot, games[bot]}).win_rate / (double)count;
        }
        pawl_stage_destroy(stages[i]);
    }
    assert_true(rates[PAWL_STAGE_BOT_GREEDY] > rates[PAWL_STAGE_BOT_RANDOM] + 0.25);
    assert_true(rates[PAWL_STAGE_BOT_SEARCH] > rates[PAWL_STAGE_BOT_GREEDY] + 0.05);
}

TEST(each_bot_beats_the_one_before_on_classic_stages)
{
    PawlStage *stages[] = {classic_stage(18), classic_stage(19)};
    assert_bots_rank(stages, PAWL_COUNT(stages));
}

TEST(each_bot_beats_the_one_before_on_the_reference_stages)
{
    PawlFolderList files = find_files(reference_path("match3/stages").text, "", ".json");
    PawlStage *stages[100];
    assert_in_range(files.count, 1, PAWL_COUNT(stages));
    for (size_t i = 0; i < files.count; i++) {
        stages[i] = pawl_stage_load(files.items[i], NULL, NULL);
        assert_non_null(stages[i]);
    }
    assert_bots_rank(stages, files.count);
    pawl_folder_list_free(&files);
}

static void note_progress(void *last, uint32_t done, uint32_t games)
{
    assert_in_range(done, *(uint32_t *)last, games);
    *(uint32_t *)last = done;
}

TEST(a_rating_depends_on_the_seed_but_not_on_the_threads)
{
    PawlStage *stage = classic_stage(10);
    PawlRatingDesc desc = {stage, PAWL_STAGE_BOT_GREEDY, 301, .threads = 1, .horizon = 40};
    PawlRating alone = rate(desc);
    desc.progress = note_progress;
    for (desc.threads = 2; desc.threads < 20; desc.threads *= 3) {
        uint32_t done = 0;
        desc.user = &done;
        PawlRating shared = rate(desc);
        assert_int_equal(done, 301);
        assert_int_equal(shared.collected, alone.collected);
        assert_int_equal(shared.blocked, alone.blocked);
        assert_memory_equal(shared.short_of, alone.short_of, sizeof alone.short_of);
        assert_memory_equal(shared.won_in, alone.won_in, sizeof alone.won_in);
    }
    assert_int_not_equal(rate((PawlRatingDesc){stage, desc.bot, 301, .seed = 1}).collected,
                         alone.collected);
    pawl_stage_destroy(stage);
}

static PawlStage *with_budget(const PawlStage *stage, uint32_t moves)
{
    PawlBuffer text = {0};
    pawl_stage_write_with_moves(stage, moves, &text);
    PawlStage *changed = pawl_stage_parse(text.data, text.size, NULL, NULL);
    pawl_buffer_free(&text);
    assert_non_null(changed);
    return changed;
}

TEST(the_horizon_tells_the_rate_of_other_budgets_and_changes_nothing_else)
{
    PawlStage *stage = classic_stage(6);
    PawlStage *longer = with_budget(stage, 35);
    PawlRating near = rate((PawlRatingDesc){stage});
    PawlRating far = rate((PawlRatingDesc){stage, .horizon = 50});
    assert_int_equal(far.wins, near.wins);
    assert_int_equal(far.turns, near.turns);
    assert_int_equal(far.collected, near.collected);
    assert_near(pawl_rating_win_rate(&far, stage->moves), near.win_rate, 0);
    assert_near(pawl_rating_win_rate(&far, 35), rate((PawlRatingDesc){longer}).win_rate, 0);
    pawl_stage_destroy(longer);
    pawl_stage_destroy(stage);
}

TEST(a_rating_counts_what_happened_and_why_games_were_lost)
{
    /* The only move collects one tile of type 1, and then the game is stuck. */
    PawlStage *stage = planned_stage((StagePlan){"-1#B", .target = 2});
    PawlRating rating = rate((PawlRatingDesc){stage, .games = 20});
    const uint64_t counts[] = {rating.turns,   rating.collected, rating.shuffles,
                               rating.blocked, rating.stuck,     rating.short_of[1]};
    for (size_t i = 0; i < PAWL_COUNT(counts); i++) {
        assert_int_equal(counts[i], 20);
    }
    assert_near(rating.low, 0, 0);
    assert_near(rating.high, 0.1611, 0.0001); /* Wilson's for 0 of 20 */
    pawl_stage_destroy(stage);
}

TEST(the_interval_holds_the_true_rate_nineteen_times_in_twenty)
{
    /* One of the three moves wins. */
    PawlStage *stage = planned_stage((StagePlan){"1-#|2 ###*#", .moves = 1, .target = 1});
    int held = 0;
    for (int seed = 0; seed < 200; seed++) {
        PawlRating rating = rate((PawlRatingDesc){stage, .games = 50, .seed = seed, .threads = 1});
        held += rating.low <= 1.0 / 3 && 1.0 / 3 <= rating.high;
    }
    assert_in_range(held, 182, 197);
    pawl_stage_destroy(stage);
}

TEST(a_rating_refuses_a_stage_that_cannot_start_or_does_not_end)
{
    const struct {
        StagePlan plan;
        const char *cause;
    } cases[] = {
        {{".#."}, "cannot start"},
        {{"..... ..... ..... ..... .....", .moves = INT32_MAX, .target = INT32_MAX}, "still going"},
    };
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        PawlStage *stage = planned_stage(cases[i].plan);
        PawlRating rating;
        PawlError error = {0};
        assert_false(
            pawl_stage_rate(&(PawlRatingDesc){stage, .games = 20, .threads = 1}, &rating, &error));
        assert_contains(error.message, cases[i].cause);
        pawl_stage_destroy(stage);
    }
}

TEST(a_tuned_budget_gives_its_rate_on_fresh_seeds)
{
    PawlStage *stage = classic_stage(6);
    for (int percent = 20; percent <= 80; percent += 60) {
        PawlBudget budget;
        assert_true(pawl_stage_tune(&(PawlRatingDesc){stage}, percent / 100.0, &budget, NULL));
        PawlStage *tuned = with_budget(stage, budget.moves);
        PawlRating fresh = rate((PawlRatingDesc){tuned, .games = 5000, .seed = 99});
        assert_near(fresh.win_rate, percent / 100.0, 0.03);
        pawl_stage_destroy(tuned);
    }
    pawl_stage_destroy(stage);
}

TEST(tuning_says_when_no_budget_will_do)
{
    /* Nothing can match beside this blocker. */
    PawlStage *stage = planned_stage((StagePlan){".....#B .....## .....## .....##", .target = 1});
    PawlBudget budget;
    PawlError error = {0};
    assert_false(pawl_stage_tune(&(PawlRatingDesc){stage}, 0.5, &budget, &error));
    assert_contains(error.message, "no budget will do");
    assert_string_equal(error.path, "$.tileMap[0][6]");
    pawl_stage_destroy(stage);
    stage = planned_stage((StagePlan){"..... ..... ..... .....", .target = 1000000});
    assert_false(pawl_stage_tune(&(PawlRatingDesc){.stage = stage}, 0.5, &budget, &error));
    assert_contains(pawl_error_text(&error).text, "line 1: $.moves: no budget will do");
    pawl_stage_destroy(stage);
}

TEST(names_stay_text_in_the_report)
{
    PawlStage *stage = parsed_stage(
        "{'name': '<script>&Phở', 'moves': 5, 'tiles': [{'id': 1, 'file': '', 'weight': 1}],"
        "'objectives': [{'type': 'collect', 'tileId': 1, 'target': 5}]}");
    PawlRatedStage rated = {"<img>.json", stage, rate((PawlRatingDesc){stage, .games = 2})};
    PawlBuffer html = {0};
    pawl_rating_write_html(&rated, 1, &html);
    assert_contains(html.data, "&#60;script&#62;&#38;Phở");
    assert_contains(html.data, "<b>100%</b>");
    assert_null(strstr(html.data, "<script"));
    assert_null(strstr(html.data, "<img"));
    pawl_buffer_free(&html);
    pawl_stage_destroy(stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_turns_that_bots_play_without_ids_or_events_are_the_same_turns),
        cmocka_unit_test(no_bot_can_see_the_refills_to_come_or_the_budget),
        cmocka_unit_test(the_random_bot_takes_each_legal_move_equally_often),
        cmocka_unit_test(the_hint_is_the_winning_move_and_there_is_none_afterwards),
        cmocka_unit_test(each_bot_beats_the_one_before_on_classic_stages),
        cmocka_unit_test(each_bot_beats_the_one_before_on_the_reference_stages),
        cmocka_unit_test(a_rating_depends_on_the_seed_but_not_on_the_threads),
        cmocka_unit_test(the_horizon_tells_the_rate_of_other_budgets_and_changes_nothing_else),
        cmocka_unit_test(a_rating_counts_what_happened_and_why_games_were_lost),
        cmocka_unit_test(the_interval_holds_the_true_rate_nineteen_times_in_twenty),
        cmocka_unit_test(a_rating_refuses_a_stage_that_cannot_start_or_does_not_end),
        cmocka_unit_test(a_tuned_budget_gives_its_rate_on_fresh_seeds),
        cmocka_unit_test(tuning_says_when_no_budget_will_do),
        cmocka_unit_test(names_stay_text_in_the_report),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
