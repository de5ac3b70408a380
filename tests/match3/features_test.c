/* Version 2 stages as files, in games, and in the tools. */
#include "featured_stage.h"

#include <string.h>

#define OPEN "...... ...... ...... ...... ...... ......"
#define ONE(traits, map) "'elements': [{'name': 'it', " traits ", 'map': [" map "]}]"
#define CRATE "'layer': 'tile', 'damagedBy': ['neighbour']"
#define INGREDIENT "'layer': 'tile', 'damagedBy': ['exit'], 'falls': true"
#define CLEAR_IT "'objectives': [{'type': 'clear', 'element': 'it'}]"
#define COLLECT_IT(target)                                                                         \
    "'objectives': [{'type': 'collect', 'element': 'it', 'target': " target "}]"

TEST(a_fault_is_reported_with_its_place_and_cause)
{
    static const struct {
        const char *features, *path, *cause;
    } cases[] = {
        {"{'rules': 'new'}", "$.rules", "modern"},
        {"{'rules': {'finale': 1}}", "$.rules.finale", "expected"},
        {"{" ONE(CRATE, "'...'") "}", "$.elements[0].map", "2 rows"},
        {"{" ONE(CRATE, "'...', '..'") "}", "$.elements[0].map[1]", "3 columns"},
        {"{" ONE(CRATE, "'...', '.o.'") "}", "$.elements[0].map[1]", "column 1 must be"},
        {"{" ONE(CRATE, "'...', '.2.'") "}", "$.elements[0].map[1]",
         "more than the element's hits"},
        {"{" ONE(CRATE, "'x..', '...'") "}", "$.elements[0].map[0]", "void"},
        {"{" ONE(CRATE, "'.x.', '...'") "}", "$.elements[0].map[0]", "fixed tile"},
        {"{" ONE("'layer': 'over', 'damagedBy': ['effect']", "'...', '...'") "}",
         "$.elements[0].damagedBy", "for ever"},
        {"{" ONE("'layer': 'under', 'damagedBy': ['exit']", "'...', '...'") "}",
         "$.elements[0].damagedBy", "exit"},
        {"{" ONE(CRATE, "'...', '...'") ", " CLEAR_IT "}", "$.objectives[0].element",
         "none to clear"},
        {"{" CLEAR_IT "}", "$.objectives[0].element", "not a name in elements"},
        {"{'portals': [{'from': [1, 1], 'to': [0, 1]}]}", "$.portals[0]", "for ever"},
        {"{'portals': [{'from': [0, 0], 'to': [0, 1]}]}", "$.portals[0].from", "void"},
        {"{'exits': [[2, 0]]}", "$.exits[0][0]", "2"},
        {"{'spawners': [{'columns': [1]}, {'columns': [1]}]}", "$.spawners[1].columns[0]",
         "already"},
        {"{'spawners': [{'columns': [1], 'weights': {'9': 1}}]}", "$.spawners[0].weights",
         "not a regular"},
        {"{'stars': [5, 4, 6]}", "$.stars[1]", "5"},
    };
    PawlStage *plain = planned_stage((StagePlan){"#1. ..."});
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        PawlIssues issues = {0};
        assert_null(with_features(plain, cases[i].features, &issues));
        assert_contains(issues.first_error.path, cases[i].path);
        assert_contains(issues.first_error.message, cases[i].cause);
        pawl_issues_free(&issues);
    }
    pawl_stage_destroy(plain);
}

TEST(a_version_1_stage_is_warned_that_its_rules_have_no_effect)
{
    PawlStage *plain = planned_stage((StagePlan){OPEN});
    PawlIssues issues = {0};
    PawlStage *stage = with_features(plain, "{'version': 1, 'rules': 'modern'}", &issues);
    assert_int_equal(stage->hash, plain->hash);
    assert_contains(issues.items[0].detail.message, "\"version\": 2");
    pawl_issues_free(&issues);
    pawl_stage_destroy(stage);
    pawl_stage_destroy(plain);
}

TEST(an_objective_that_no_play_can_meet_is_an_error)
{
    static const struct {
        const char *picture, *features, *cause;
    } cases[] = {
        {"...#. ...##", "{" ONE(CRATE, "'....x', '.....'") ", " CLEAR_IT "}", "row 0, column 4"},
        {"...#. ...##",
         "{'rules': 'modern', " ONE("'layer': 'tile', 'damagedBy': ['effect']",
                                    "'....x', '.....'") ", " CLEAR_IT "}",
         ""},
        {".... ....",
         "{" ONE("'layer': 'tile', 'damagedBy': ['effect']", "'...x', '....'") ", " CLEAR_IT "}",
         "nothing can remove the it"},
        {".... ....", "{" ONE(CRATE, "'...x', '....'") ", " COLLECT_IT("2") "}", "at most 1"},
        {".... ....",
         "{'exits': [[1, 0]], " ONE(INGREDIENT, "'...x', '....'") ", " COLLECT_IT("1") "}",
         "at most 0"},
        {".... ....",
         "{'exits': [[1, 0]], " ONE(INGREDIENT ", 'swaps': true",
                                    "'...x', '....'") ", " COLLECT_IT("1") "}",
         ""},
        {".... ....",
         "{'spawners': [{'columns': [1], 'element': 'it', 'every': 10}], " ONE(
             INGREDIENT, "'....', '....'") ", " COLLECT_IT("3") "}",
         "at most 2"},
        {".... ....", "{'spawners': [{'columns': [0, 1, 2, 3], 'weights': {'2': 1, '3': 1}}]}",
         "at most 8"},
        {".... ....", "{'objectives': [{'type': 'score', 'target': 1000000}]}", "points"},
    };
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        PawlStage *stage = featured_stage((StagePlan){cases[i].picture}, cases[i].features);
        PawlIssues issues = {0};
        pawl_stage_check_objectives(stage, &issues);
        assert_int_equal(issues.errors, cases[i].cause[0] != '\0');
        assert_contains(issues.first_error.message, cases[i].cause);
        pawl_issues_free(&issues);
        pawl_stage_destroy(stage);
    }
}

static int count_events(const PawlMatch3 *game, PawlTurnEventKind kind)
{
    PawlTurnEventList events = pawl_match3_events(game);
    int count = 0;
    for (size_t i = 0; i < events.count; i++) {
        count += events.items[i].kind == kind;
    }
    return count;
}

TEST(the_finale_spends_every_move_left_and_earns_stars)
{
    PawlStage *stage = featured_stage((StagePlan){"-1.... " OPEN, .moves = 6, .target = 1},
                                      "{'rules': 'modern', 'stars': [10, 1000, 1000000]}");
    PawlMatch3 *game = new_game(stage, 1);
    assert_true(pawl_match3_swap(game, (PawlSwap){{0, 0}, {0, 0}}));
    const PawlBoard *board = pawl_match3_board(game);
    assert_int_equal(board->outcome, PAWL_BOARD_WON);
    assert_int_equal(board->moves_left, 0);
    assert_int_equal(board->bonus_moves, 5);
    assert_int_equal(count_events(game, PAWL_TURN_BONUS), 5);
    assert_in_range(count_events(game, PAWL_TURN_EFFECT), 1 + 5, 99);
    assert_int_equal(board->stars, 2);
    pawl_match3_destroy(game);
    pawl_stage_destroy(stage);
}

TEST(caught_specials_fire_breadth_first_in_reading_order)
{
    PawlStage *stage =
        featured_stage((StagePlan){"-|12| 3-456 56123", .types = 9}, "{'rules': 'modern'}");
    PawlMatch3 *game = new_game(stage, 1);
    assert_true(pawl_match3_swap(game, (PawlSwap){{0, 0}, {0, 0}}));
    PawlTurnEventList events = pawl_match3_events(game);
    char order[32] = "";
    for (size_t i = 0, at = 0; i < events.count; i++) {
        if (events.items[i].kind == PAWL_TURN_EFFECT) {
            order[at++] = (char)('a' + events.items[i].cell.column);
            order[at++] = (char)('0' + events.items[i].cell.row);
        }
    }
    assert_string_equal(order, "a0b0e0b1");
    pawl_match3_destroy(game);
    pawl_stage_destroy(stage);
}

TEST(a_zeroed_input_is_no_tap)
{
    PawlStage *stage = featured_stage((StagePlan){"-1 23"}, "{'rules': 'modern'}");
    PawlMatch3 *game = new_game(stage, 1);
    PawlStepper stepper = pawl_match3_stepper(game);
    pawl_stepper_step(&stepper, &(PawlMatch3Input){0});
    assert_int_equal(pawl_match3_board(game)->turns, 0);
    PawlMatch3Input tap = pawl_match3_move_input((PawlSwap){0});
    pawl_stepper_step(&stepper, &tap);
    assert_int_equal(pawl_match3_board(game)->turns, 1);
    pawl_match3_destroy(game);
    pawl_stage_destroy(stage);
}

TEST(added_moves_revive_a_lost_game)
{
    PawlStage *stage = featured_stage((StagePlan){OPEN, .moves = 1}, "{}");
    PawlBoard board;
    PawlSwap swap;
    assert_true(pawl_board_open(&board, stage, 1, NULL));
    assert_true(pawl_board_hint(&board, stage, &swap));
    pawl_board_swap(&board, stage, swap);
    assert_false(pawl_board_act(&board, stage, (PawlBoardAction){.kind = PAWL_BOARD_SHUFFLE}));
    assert_true(
        pawl_board_act(&board, stage, (PawlBoardAction){.kind = PAWL_BOARD_ADD_MOVES, .moves = 5}));
    assert_int_equal(board.moves_left, 5);
    assert_true(pawl_board_hint(&board, stage, &swap));
    pawl_stage_destroy(stage);
}

typedef struct Saver {
    const PawlMatch3 *game;
    bool works;
    uint64_t hash;
} Saver;

static bool save(void *user, PawlError *error)
{
    Saver *saver = user;
    saver->hash = pawl_state_hash(pawl_match3_state(saver->game));
    return saver->works || pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "the disk is full");
}

TEST(an_action_and_its_charge_happen_together_or_not_at_all)
{
    PawlStage *stage = stage_with_every_element();
    PawlMatch3 *game = new_game(stage, 1);
    const PawlState *state = pawl_match3_state(game);
    uint64_t before = pawl_state_hash(state);
    uint32_t hammers = 1;
    Saver saver = {.game = game};
    const PawlBoosterCharge charge = {.count = &hammers, .save = save, .user = &saver};
    const PawlBoardAction crate = {.kind = PAWL_BOARD_HIT, .cell = {4, 1}};
    const PawlBoardAction coconut = {.kind = PAWL_BOARD_HIT, .cell = {0, 3}};
    assert_false(pawl_match3_act(game, crate, &charge, NULL));
    saver.works = true;
    assert_false(pawl_match3_act(game, coconut, &charge, NULL));
    assert_int_equal(pawl_state_hash(state), before);
    assert_true(pawl_match3_act(game, crate, &charge, NULL));
    assert_int_equal(pawl_state_hash(state), saver.hash);
    assert_int_equal(
        pawl_board_element(pawl_match3_board(game), stage, crate.cell, PAWL_STAGE_LAYER_TILE).hits,
        2);
    assert_false(pawl_match3_act(game, crate, &charge, NULL));
    pawl_match3_destroy(game);
    pawl_stage_destroy(stage);
}

TEST(any_damaged_board_that_loads_can_be_played)
{
    PawlStage *stage = stage_with_every_element();
    PawlMatch3 *game = new_game(stage, 1);
    PawlState *state = pawl_match3_state(game);
    PawlState *opening = pawl_state_clone(state, NULL);
    PawlState *edited = pawl_state_clone(state, NULL);
    PawlRandom random = pawl_random_seed(21, 0);
    int loaded = 0;
    for (int i = 0; i < 3000; i++) {
        pawl_state_copy(edited, opening);
        const PawlTable *table = pawl_state_table(edited, i % 2);
        ((uint8_t *)table->rows)[pawl_random_below(&random, table->row_size)] =
            (uint8_t)(pawl_random_below(&random, 8) + (i % 4 < 2 ? 0 : PAWL_TILE_FIRST_ELEMENT));
        PawlSwap swap;
        if (pawl_state_load(state, edited, NULL) &&
            pawl_stage_bot_choose(PAWL_STAGE_BOT_RANDOM, pawl_match3_board(game), stage, &random,
                                  &swap)) {
            loaded++;
            assert_true(pawl_match3_swap(game, swap));
        }
    }
    assert_in_range(loaded, 100, 1000);
    pawl_state_destroy(edited);
    pawl_state_destroy(opening);
    pawl_match3_destroy(game);
    pawl_stage_destroy(stage);
}

/* Of the pieces in full view that are not being swapped or shuffled. */
static float least_distance(const PawlShow *show)
{
    PawlVec2 places[PAWL_BOARD_MAX_CELLS];
    size_t count = 0;
    float least = 1;
    for (const PawlPiece *piece = show->pieces; piece < show->pieces + show->piece_count; piece++) {
        PawlVec2 place = pawl_piece_position(piece);
        if (piece->motion.pace != PAWL_PACE_GLIDING && place.y >= piece->ceiling + 0.5f) {
            for (size_t i = 0; i < count; i++) {
                least = pawl_min(least, glms_vec2_distance(place, places[i]));
            }
            places[count++] = place;
        }
    }
    return least;
}

TEST(pieces_that_slide_and_pass_portals_never_run_into_each_other)
{
    PawlStage *stage = stage_with_every_element();
    static PawlShow show;
    float least = 1;
    for (int seed = 0; seed < 4; seed++) {
        PawlMatch3 *game = new_game(stage, seed);
        pawl_show_reset(&show, stage, pawl_match3_board(game));
        PawlRandom random = {1};
        for (PawlSwap swap; pawl_stage_bot_choose(PAWL_STAGE_BOT_RANDOM, pawl_match3_board(game),
                                                  stage, &random, &swap);) {
            pawl_match3_swap(game, swap);
            pawl_show_events(&show, pawl_match3_events(game));
            for (; pawl_show_busy(&show); pawl_show_advance(&show, 0.03f)) {
                least = pawl_min(least, least_distance(&show));
            }
        }
        pawl_match3_destroy(game);
    }
    assert_in_range((int)(100 * least), 60, 99); /* a slide passes a corner at 0.7 */
    pawl_show_free(&show);
    pawl_stage_destroy(stage);
}

static PawlRating rate(PawlRatingDesc desc)
{
    PawlRating rating;
    assert_true(pawl_stage_rate(&desc, &rating, NULL));
    return rating;
}

TEST(a_spawner_gives_its_column_its_own_types)
{
    PawlStage *stage =
        featured_stage((StagePlan){OPEN, .moves = 40},
                       "{'spawners': [{'columns': [2], 'weights': {'5': 1, '6': 1}}]}");
    PawlMatch3 *game = new_game(stage, 1);
    int lowest[2] = {99, 99}; /* by whether it entered that column */
    PawlRandom random = {1};
    for (PawlSwap swap; pawl_stage_bot_choose(PAWL_STAGE_BOT_RANDOM, pawl_match3_board(game), stage,
                                              &random, &swap);) {
        pawl_match3_swap(game, swap);
        PawlTurnEventList events = pawl_match3_events(game);
        for (const PawlTurnEvent *event = events.items; event < events.items + events.count;
             event++) {
            int *least = &lowest[event->cell.column == 2];
            *least = event->kind == PAWL_TURN_REFILL && event->tile < *least ? event->tile : *least;
        }
    }
    assert_int_equal(lowest[0], 1);
    assert_int_equal(lowest[1], 5);
    pawl_match3_destroy(game);
    pawl_stage_destroy(stage);
}

TEST(the_greedy_bot_plays_for_each_kind_of_goal)
{
    static const char *const goals[] = {"{'type': 'clear', 'element': 'jelly'}",
                                        "{'type': 'clear', 'element': 'ice'}",
                                        "{'type': 'clear', 'element': 'crate'}",
                                        "{'type': 'clear', 'element': 'chain'}",
                                        "{'type': 'clear', 'element': 'weed'}",
                                        "{'type': 'collect', 'element': 'coconut', 'target': 1}",
                                        "{'type': 'score', 'target': 2500}"};
    PawlStage *every = stage_with_every_element();
    for (size_t i = 0; i < PAWL_COUNT(goals); i++) {
        char features[128];
        pawl_format(features, sizeof features, "{'moves': 60, 'objectives': [%s]}", goals[i]);
        PawlStage *stage = with_features(every, features, NULL);
        uint64_t aimless = rate((PawlRatingDesc){stage, PAWL_STAGE_BOT_RANDOM, .games = 60}).turns;
        uint64_t greedy = rate((PawlRatingDesc){stage, PAWL_STAGE_BOT_GREEDY, .games = 60}).turns;
        assert_in_range(greedy, 1, aimless * 2 / 3);
        pawl_stage_destroy(stage);
    }
    pawl_stage_destroy(every);
}

TEST(more_skill_wins_in_fewer_moves)
{
    static const uint32_t skills[] = {PAWL_STAGE_SKILL_CARELESS, PAWL_STAGE_SKILL_CASUAL,
                                      PAWL_STAGE_SKILL_GOOD, PAWL_STAGE_SKILL_EXPERT};
    PawlStage *stage = stage_with_every_element();
    uint64_t turns = UINT64_MAX;
    for (size_t i = 0; i < PAWL_COUNT(skills); i++) {
        PawlRating rating = rate((PawlRatingDesc){.stage = stage, .games = 24, .skill = skills[i]});
        assert_in_range(rating.turns, 1, turns - 1);
        turns = rating.turns;
    }
    pawl_stage_destroy(stage);
}

TEST(tuning_writes_stars_that_half_and_a_fifth_of_wins_reach)
{
    static const char *const features[] = {"{'rules': 'modern'}", "{'stars': [1, 2, 3]}"};
    for (size_t i = 0; i < PAWL_COUNT(features); i++) {
        PawlStage *stage = featured_stage((StagePlan){OPEN, .target = 25}, features[i]);
        PawlRatingDesc desc = {.stage = stage, .games = 1000};
        PawlBudget budget;
        assert_true(pawl_stage_tune(&desc, 0.7, &budget, NULL));
        PawlBuffer text = {0};
        pawl_stage_write_with_budget(stage, &budget, &text);
        PawlStage *tuned = pawl_stage_parse(text.data, text.size, NULL, NULL);
        PawlRating rating = rate((PawlRatingDesc){.stage = tuned, .games = 1000});
        assert_near(rating.win_rate, budget.win_rate, 1e-9);
        assert_near((double)rating.stars[0] / rating.wins, 0.47, 0.04);
        assert_near((double)rating.stars[2] / rating.wins, 0.23, 0.04);
        pawl_buffer_free(&text);
        pawl_stage_destroy(tuned);
        pawl_stage_destroy(stage);
    }
}

TEST(the_report_names_things_and_shows_the_cell_that_loses_games)
{
    PawlStage *stage = featured_stage(
        (StagePlan){"..... ..... ..... ..... .####", .moves = 8},
        "{'elements': [{'name': '<jelly>', 'layer': 'under', 'damagedBy': ['match'], 'map': "
        "['.....', '..x..', '.....', '.....', 'x....']}], "
        "'objectives': [{'type': 'clear', 'element': '<jelly>'}]}");
    PawlRatedStage rated = {.stage = stage, .rating = rate((PawlRatingDesc){stage, .games = 200})};
    assert_in_range(rated.rating.lost_at[4][0], 3 * rated.rating.lost_at[1][2] + 1, 200);
    assert_int_equal(rated.rating.lost_at[0][0], 0);
    assert_int_equal(pawl_rating_short_of(&rated.rating, PAWL_TILE_FIRST_ELEMENT),
                     200 - rated.rating.wins);
    PawlBuffer html = {0};
    pawl_rating_write_html(&rated, 1, &html);
    assert_contains(html.data, "<dt>All &#60;jelly&#62;</dt>");
    assert_contains(html.data, "[0, 0]: 0% of losses");
    assert_null(strstr(html.data, "<jelly>"));
    pawl_buffer_free(&html);
    pawl_stage_destroy(stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_is_reported_with_its_place_and_cause),
        cmocka_unit_test(a_version_1_stage_is_warned_that_its_rules_have_no_effect),
        cmocka_unit_test(an_objective_that_no_play_can_meet_is_an_error),
        cmocka_unit_test(the_finale_spends_every_move_left_and_earns_stars),
        cmocka_unit_test(caught_specials_fire_breadth_first_in_reading_order),
        cmocka_unit_test(a_zeroed_input_is_no_tap),
        cmocka_unit_test(added_moves_revive_a_lost_game),
        cmocka_unit_test(an_action_and_its_charge_happen_together_or_not_at_all),
        cmocka_unit_test(any_damaged_board_that_loads_can_be_played),
        cmocka_unit_test(pieces_that_slide_and_pass_portals_never_run_into_each_other),
        cmocka_unit_test(a_spawner_gives_its_column_its_own_types),
        cmocka_unit_test(the_greedy_bot_plays_for_each_kind_of_goal),
        cmocka_unit_test(more_skill_wins_in_fewer_moves),
        cmocka_unit_test(tuning_writes_stars_that_half_and_a_fifth_of_wins_reach),
        cmocka_unit_test(the_report_names_things_and_shows_the_cell_that_loses_games),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
