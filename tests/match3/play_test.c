/* Whole games on random stages, with everything that must always hold checked after each turn. */
#include "reference.h"
#include "stages.h"

#include <string.h>

enum { SIDE = PAWL_BOARD_MAX_SIDE };

/* A board that is changed only by events, as an animation would keep one. */
typedef struct Mirror {
    const PawlStage *stage;
    PawlWorkedTurn board;
    uint32_t ids[SIDE][SIDE];
    uint32_t newest_id;
    uint32_t ids_at_shuffle[SIDE][SIDE];
    PawlWorkedTurn at_shuffle;
    PawlTurnEvent cause;
} Mirror;

typedef struct Coverage {
    int kinds[PAWL_TURN_END + 1];
    int causes[PAWL_CLEAR_SPENT + 1];
    int outcomes[PAWL_BOARD_STUCK + 1];
} Coverage;

#define AT(grid, cell) (grid)[(cell).row][(cell).column]

static void put(Mirror *mirror, PawlBoardCell cell, int tile, uint32_t id)
{
    AT(mirror->board.tiles, cell) = (int8_t)tile;
    AT(mirror->ids, cell) = id;
}

static void assert_holds(const Mirror *mirror, PawlBoardCell cell, int tile, uint32_t id)
{
    assert_int_equal(AT(mirror->board.tiles, cell), tile);
    assert_int_equal(AT(mirror->ids, cell), id);
}

static void put_new_tile(Mirror *mirror, const PawlTurnEvent *event)
{
    assert_true(pawl_tile_is_regular(event->tile));
    assert_non_null(pawl_stage_tile_type(mirror->stage, event->tile));
    assert_true(event->id > mirror->newest_id);
    mirror->newest_id = event->id;
    put(mirror, event->cell, event->tile, event->id);
}

static bool within_reach(const PawlTurnEvent *cause, const PawlTurnEvent *clear)
{
    int down = clear->cell.row - cause->cell.row;
    int across = clear->cell.column - cause->cell.column;
    bool itself = down == 0 && across == 0;
    bool partner = memcmp(&clear->cell, &cause->from, sizeof clear->cell) == 0;
    switch (cause->cause) {
    case PAWL_CLEAR_ROW:
        return down == 0;
    case PAWL_CLEAR_COLUMN:
        return across == 0;
    case PAWL_CLEAR_BLAST:
        return down * down <= 1 && across * across <= 1;
    case PAWL_CLEAR_TYPE:
        return itself || clear->tile == cause->type;
    case PAWL_CLEAR_REGULARS:
        return pawl_tile_is_regular(clear->tile);
    case PAWL_CLEAR_FLIGHT:
        return itself || partner || memcmp(&clear->cell, &cause->target, sizeof clear->cell) == 0;
    case PAWL_CLEAR_SPENT:
        return itself || partner;
    default:
        return clear->tile == cause->type && down <= 0 && across <= 0 &&
               clear->cell.row >= cause->from.row && clear->cell.column >= cause->from.column;
    }
}

static void apply_clear(Mirror *mirror, const PawlTurnEvent *event)
{
    assert_holds(mirror, event->cell, event->tile, event->id);
    assert_int_equal(event->cause, mirror->cause.cause);
    assert_int_equal(event->step, mirror->cause.step);
    assert_true(within_reach(&mirror->cause, event));
    if (pawl_tile_is_regular(event->tile)) {
        mirror->board.collected[event->tile]++;
    }
    put(mirror, event->cell, 0, 0);
}

static void apply_fall(Mirror *mirror, const PawlTurnEvent *event)
{
    assert_holds(mirror, event->from, event->tile, event->id);
    assert_holds(mirror, event->cell, 0, 0);
    assert_int_equal(event->from.column, event->cell.column);
    assert_true(event->from.row < event->cell.row);
    put(mirror, event->from, 0, 0);
    put(mirror, event->cell, event->tile, event->id);
}

static void apply(Mirror *mirror, const PawlTurnEvent *event)
{
    switch (event->kind) {
    case PAWL_TURN_SWAP:
        assert_holds(mirror, event->from, event->tile, event->id);
        put(mirror, event->from, AT(mirror->board.tiles, event->cell),
            AT(mirror->ids, event->cell));
        put(mirror, event->cell, event->tile, event->id);
        break;
    case PAWL_TURN_EFFECT:
    case PAWL_TURN_MATCH:
        mirror->cause = *event;
        break;
    case PAWL_TURN_CLEAR:
        apply_clear(mirror, event);
        break;
    case PAWL_TURN_MAKE:
        assert_holds(mirror, event->cell, event->type, event->id);
        assert_true(pawl_tile_is_regular(event->type) && pawl_tile_is_special(event->tile));
        put(mirror, event->cell, event->tile, event->id);
        break;
    case PAWL_TURN_BREAK:
        assert_holds(mirror, event->cell, PAWL_TILE_BLOCKER, 0);
        put(mirror, event->cell, 0, 0);
        break;
    case PAWL_TURN_FALL:
        apply_fall(mirror, event);
        break;
    case PAWL_TURN_REFILL:
        assert_holds(mirror, event->cell, 0, 0);
        put_new_tile(mirror, event);
        break;
    case PAWL_TURN_SHUFFLE:
        mirror->at_shuffle = mirror->board;
        memcpy(mirror->ids_at_shuffle, mirror->ids, sizeof mirror->ids);
        break;
    case PAWL_TURN_RELOCATE:
        assert_true(pawl_tile_is_regular(event->tile));
        assert_int_equal(AT(mirror->at_shuffle.tiles, event->from), event->tile);
        assert_int_equal(AT(mirror->ids_at_shuffle, event->from), event->id);
        put(mirror, event->cell, event->tile, event->id);
        break;
    case PAWL_TURN_REDRAW:
        assert_true(pawl_tile_is_regular(AT(mirror->board.tiles, event->cell)));
        put_new_tile(mirror, event);
        break;
    default:
        break;
    }
}

/* The kinds are declared in the order in which a pass tells them. */
static void assert_in_order(const PawlTurnEvent *before, const PawlTurnEvent *event)
{
    if (event->kind == PAWL_TURN_PASS) {
        assert_int_equal(event->pass, before->pass + 1);
    } else if (event->kind == PAWL_TURN_EFFECT || event->kind == PAWL_TURN_MATCH) {
        assert_true(before->kind <= PAWL_TURN_CLEAR);
    } else {
        assert_true(before->kind <= event->kind);
    }
}

static void follow_events(Mirror *mirror, const PawlMatch3 *game, Coverage *coverage)
{
    PawlTurnEventList events = pawl_match3_events(game);
    for (size_t i = 0; i < events.count; i++) {
        if (i > 0) {
            assert_in_order(&events.items[i - 1], &events.items[i]);
        }
        apply(mirror, &events.items[i]);
        coverage->kinds[events.items[i].kind]++;
        coverage->causes[events.items[i].cause]++;
    }
}

static void assert_mirrored(const Mirror *mirror, const PawlBoard *board)
{
    const PawlStage *stage = mirror->stage;
    for (PawlBoardCell cell = {0}; cell.row < stage->rows; cell.row++) {
        for (cell.column = 0; cell.column < stage->columns; cell.column++) {
            int tile = pawl_board_tile(board, stage, cell);
            assert_holds(mirror, cell, tile, pawl_board_id(board, stage, cell));
            assert_int_not_equal(tile, 0);
            assert_int_equal(tile == PAWL_TILE_VOID, AT(stage->tile_map, cell) == PAWL_TILE_VOID);
        }
    }
    assert_memory_equal(mirror->board.collected, board->collected, sizeof board->collected);
    /* This also finds an id that is used twice. */
    assert_true(pawl_board_check(board, stage, NULL));
}

static Mirror mirror_of_opening(const PawlBoard *board, const PawlStage *stage)
{
    Mirror mirror = {stage, board_of_game(board, stage)};
    for (PawlBoardCell cell = {0}; cell.row < stage->rows; cell.row++) {
        for (cell.column = 0; cell.column < stage->columns; cell.column++) {
            uint32_t id = AT(mirror.ids, cell) = pawl_board_id(board, stage, cell);
            mirror.newest_id = id > mirror.newest_id ? id : mirror.newest_id;
            if (!stage->allow_initial_matches && AT(stage->tile_map, cell)) {
                assert_int_equal(AT(mirror.board.tiles, cell), AT(stage->tile_map, cell));
            }
        }
    }
    assert_true(stage->allow_initial_matches || reference_is_settled(&mirror.board));
    return mirror;
}

static PawlSwap any_legal_swap(const Mirror *mirror, const PawlBoard *board, PawlRandom *random)
{
    PawlSwap expected[PAWL_BOARD_MAX_SWAPS];
    PawlSwap moves[PAWL_BOARD_MAX_SWAPS];
    size_t count = pawl_board_moves(board, mirror->stage, moves);
    assert_true(count > 0);
    assert_int_equal(count, reference_moves(&mirror->board, expected));
    assert_memory_equal(moves, expected, count * sizeof *moves);
    PawlSwap swap = moves[pawl_random_below(random, count)];
    return pawl_random_below(random, 2) ? swap : (PawlSwap){swap.to, swap.from};
}

static void play_checked_game(PawlMatch3 *game, PawlRandom *random, Coverage *coverage)
{
    const PawlStage *stage = pawl_match3_stage(game);
    const PawlBoard *board = pawl_match3_board(game);
    Mirror mirror = mirror_of_opening(board, stage);
    PawlBoosters boosters = {{1, 1, 1, 1, 1}};
    while (board->outcome == PAWL_BOARD_PLAYING) {
        PawlSwap swap = any_legal_swap(&mirror, board, random);
        int special = PAWL_TILE_FIRST_SPECIAL + (int)pawl_random_below(random, 20);
        pawl_match3_boost(game, &boosters, swap.from, special, NULL);
        follow_events(&mirror, game, coverage);

        PawlBoard copy = *board;
        assert_true(pawl_match3_swap(game, swap));
        follow_events(&mirror, game, coverage);
        assert_mirrored(&mirror, board);
        assert_true(board->outcome != PAWL_BOARD_PLAYING || reference_is_settled(&mirror.board));
        assert_true(pawl_board_swap(&copy, stage, swap));
        assert_memory_equal(&copy, board, sizeof copy);
    }
    coverage->outcomes[board->outcome]++;
}

TEST(every_turn_of_thousands_of_games_keeps_the_invariants_and_is_told_by_its_events)
{
    enum { STAGES = 700, GAMES_EACH = 4 };
    PawlRandom random = pawl_random_seed(2, 0);
    Coverage coverage = {0};
    for (int i = 0; i < STAGES; i++) {
        PawlStage *stage = random_stage(&random);
        for (int seed = 0; seed < GAMES_EACH; seed++) {
            PawlMatch3Desc desc = {stage, pawl_random_next(&random), .max_passes = seed ? 0 : 2};
            PawlMatch3 *game = pawl_match3_create(&desc, NULL);
            if (!game) {
                break;
            }
            play_checked_game(game, &random, &coverage);
            pawl_match3_destroy(game);
        }
        pawl_stage_destroy(stage);
    }
    for (size_t i = 0; i < PAWL_COUNT(coverage.kinds); i++) {
        assert_true(coverage.kinds[i] > 20);
    }
    for (size_t i = 0; i < PAWL_COUNT(coverage.causes); i++) {
        assert_true(coverage.causes[i] > 5);
    }
    assert_true(coverage.outcomes[PAWL_BOARD_WON] + coverage.outcomes[PAWL_BOARD_LOST] > 2000);
    assert_true(coverage.outcomes[PAWL_BOARD_WON] && coverage.outcomes[PAWL_BOARD_STUCK]);
}

TEST(a_thousand_moves_on_a_board_with_holes_leave_no_tile_in_one_and_no_cell_empty)
{
    PawlStage *stage = planned_stage(
        (StagePlan){"........ ........ ........ ........ ...#.... ........ ........ #......#",
                    .moves = 1000, .target = 100000, .no_initial_matches = true});
    PawlMatch3 *game = new_game(stage, 3);
    play_checked_game(game, &(PawlRandom){4}, &(Coverage){0});
    assert_int_equal(pawl_match3_board(game)->turns, 1000);
    pawl_match3_destroy(game);
    pawl_stage_destroy(stage);
}

TEST(a_dead_board_is_shuffled_to_a_settled_one_with_a_move)
{
    const char *dead = "12341234 34123412 12341234 34123412 12341234 34123412 12341234 34123412";
    PawlSwap moves[PAWL_BOARD_MAX_SWAPS];
    PawlWorkedTurn before = board_from_picture(dead);
    assert_int_equal(reference_moves(&before, moves), 0);
    PawlStage *stage = planned_stage((StagePlan){dead});
    for (int seed = 0; seed < 20; seed++) {
        PawlBoard board;
        assert_true(pawl_board_open(&board, stage, seed, NULL));
        PawlWorkedTurn after = board_of_game(&board, stage);
        assert_true(reference_is_settled(&after) && reference_moves(&after, moves));
    }
    pawl_stage_destroy(stage);
}

TEST(a_board_that_no_shuffle_helps_is_drawn_afresh)
{
    PawlStage *stage = planned_stage((StagePlan){"-12 345 667", .types = 7});
    PawlMatch3 *game = new_game(stage, 1);
    PawlDrawScript script = {.draws = (const uint8_t[]){1, 2, 3}, .draw_count = 3};
    pawl_match3_set_script(game, &script);
    Mirror mirror = mirror_of_opening(pawl_match3_board(game), stage);
    Coverage coverage = {0};
    assert_true(pawl_match3_swap(game, (PawlSwap){{0, 0}, {0, 1}}));
    follow_events(&mirror, game, &coverage);
    assert_picture(&mirror.at_shuffle, "123 345 667");
    assert_int_equal(coverage.kinds[PAWL_TURN_REDRAW], 9);
    assert_int_equal(pawl_match3_board(game)->outcome, PAWL_BOARD_PLAYING);
    any_legal_swap(&mirror, pawl_match3_board(game), &(PawlRandom){0});
    pawl_match3_destroy(game);
    pawl_stage_destroy(stage);
}

static PawlBoardOutcome outcome_after_one_swap(StagePlan plan)
{
    PawlStage *stage = planned_stage(plan);
    PawlBoard board;
    assert_true(pawl_board_open(&board, stage, 0, NULL));
    assert_true(pawl_board_swap(&board, stage, (PawlSwap){{0, 0}, {0, 1}}));
    PawlSwap moves[PAWL_BOARD_MAX_SWAPS];
    assert_int_equal(pawl_board_moves(&board, stage, moves) > 0,
                     board.outcome == PAWL_BOARD_PLAYING);
    pawl_stage_destroy(stage);
    return board.outcome;
}

TEST(a_win_needs_every_objective_and_blocker_and_beats_any_loss)
{
    assert_int_equal(outcome_after_one_swap((StagePlan){"-1", .target = 2}), PAWL_BOARD_STUCK);
    assert_int_equal(outcome_after_one_swap((StagePlan){"-1", .target = 1}), PAWL_BOARD_WON);
    assert_int_equal(outcome_after_one_swap((StagePlan){"-1 *2", .target = 1, .moves = 1}),
                     PAWL_BOARD_WON);
    assert_int_equal(outcome_after_one_swap((StagePlan){"-1 *2", .target = 2, .moves = 1}),
                     PAWL_BOARD_LOST);
    assert_int_equal(outcome_after_one_swap((StagePlan){"-1B *2#", .target = 1}),
                     PAWL_BOARD_PLAYING);
}

TEST(draws_follow_the_weights_whatever_came_just_before)
{
    enum { OPENINGS = 2000 };
    PawlStage *stage = parsed_stage(
        "{'grid': {'rows': 16, 'columns': 16}, 'moves': 1, 'tiles': [{'id': 100, 'file': '', "
        "'weight': 699}, {'id': 7, 'file': '', 'weight': 300}, {'id': 50, 'file': '', 'weight': "
        "1}],"
        "'objectives': [{'type': 'collect', 'tileId': 7, 'target': 1}]}");
    double shares[PAWL_TILE_LAST_REGULAR + 1] = {0};
    double repeats = 0;
    for (int seed = 0; seed < OPENINGS; seed++) {
        PawlBoard board;
        assert_true(pawl_board_open(&board, stage, seed, NULL));
        for (int slot = 0; slot < PAWL_BOARD_MAX_CELLS; slot++) {
            shares[board.tiles[slot]] += 1.0 / (OPENINGS * PAWL_BOARD_MAX_CELLS);
            repeats += board.tiles[slot] == 7 && board.tiles[slot + 1] == 7;
        }
    }
    assert_near(shares[100], 0.699, 0.002);
    assert_near(shares[7], 0.3, 0.002);
    assert_near(shares[50], 0.001, 0.0002);
    assert_near(repeats / (OPENINGS * (PAWL_BOARD_MAX_CELLS - 1)), 0.09, 0.002);
    pawl_stage_destroy(stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            every_turn_of_thousands_of_games_keeps_the_invariants_and_is_told_by_its_events),
        cmocka_unit_test(
            a_thousand_moves_on_a_board_with_holes_leave_no_tile_in_one_and_no_cell_empty),
        cmocka_unit_test(a_dead_board_is_shuffled_to_a_settled_one_with_a_move),
        cmocka_unit_test(a_board_that_no_shuffle_helps_is_drawn_afresh),
        cmocka_unit_test(a_win_needs_every_objective_and_blocker_and_beats_any_loss),
        cmocka_unit_test(draws_follow_the_weights_whatever_came_just_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
