/* Single turns: examples of each rule, and random boards against the plain reference. */
#include "reference.h"
#include "stages.h"

#include "../../libmatch3/src/rules/lanes.h"

enum { MOST_DRAWS = PAWL_BOARD_DEFAULT_PASSES * PAWL_BOARD_MAX_CELLS };

/* Refills are all different, so they never match, and pictures show them as dots. */
static PawlWorkedTurn play(const char *picture, PawlSwap swap, uint32_t first_pick)
{
    uint8_t draws[64];
    for (size_t i = 0; i < PAWL_COUNT(draws); i++) {
        draws[i] = (uint8_t)(10 + i);
    }
    const uint32_t picks[] = {first_pick, 0};
    PawlWorkedTurn turn = board_from_picture(picture);
    turn.swap = swap;
    turn.script = (PawlDrawScript){draws, picks, PAWL_COUNT(draws), PAWL_COUNT(picks)};
    assert_true(pawl_worked_turn_play(&turn, NULL));
    return turn;
}

#define assert_turn(before, from_row, from_column, to_row, to_column, after)                       \
    do {                                                                                           \
        PawlWorkedTurn played =                                                                    \
            play(before, (PawlSwap){{from_row, from_column}, {to_row, to_column}}, 0);             \
        assert_picture(&played, after);                                                            \
    } while (0)

TEST(a_swap_that_matches_nothing_or_leaves_the_tiles_is_rejected)
{
    const PawlSwap swaps[] = {{{0, 0}, {1, 0}}, {{0, 3}, {0, 4}}, {{1, 1}, {1, 2}},
                              {{1, 2}, {1, 3}}, {{1, 2}, {0, 3}}, {{1, 2}, {1, 2}},
                              {{0, 0}, {-1, 0}}};
    for (size_t i = 0; i < PAWL_COUNT(swaps); i++) {
        PawlWorkedTurn turn = play("1123 4#-B", swaps[i], 0);
        assert_false(turn.accepted);
        assert_picture(&turn, "1123 4#-B");
        assert_int_equal(turn.script.draws_used, 0);
    }
}

TEST(each_pattern_makes_its_special_where_the_tile_arrived)
{
    assert_turn("1121 3456", 0, 3, 0, 2, "...2 3456");
    assert_turn("1211 3145", 1, 1, 0, 1, ".-.. 3245");
    assert_turn("13 21 14 15", 1, 1, 1, 0, ".3 .2 .4 |5");
    assert_turn("11211 34156", 1, 2, 0, 2, "..@.. 34256");
    assert_turn("1341 1565 2113 1455", 3, 0, 2, 0, "...1 .345 *563 2455");
    assert_turn("113 121", 1, 2, 1, 1, "..3 .^2");
}

TEST(long_lines_and_large_crossings_earn_nothing_of_their_own)
{
    assert_turn("112111 341567", 1, 2, 0, 2, "...... 342567");
    assert_turn("34156 11211 56134 34156", 0, 2, 1, 2, "..... 34.56 56234 34@56");
}

TEST(the_swap_square_beats_a_line_of_four)
{
    assert_turn("3415 1121 3116", 0, 2, 1, 2, ".... 3.25 34^6");
}

TEST(a_square_in_a_later_pass_makes_a_dragon_fly_at_its_top_left)
{
    assert_turn("2234 1151 2267", 1, 3, 1, 2, "...4 ..35 ^.67");
}

TEST(a_special_fires_from_where_it_arrives_and_sets_off_no_other)
{
    assert_turn("-12 3#* 456", 0, 0, 1, 0, ".1. 3#2 456");
    assert_turn("|12 3B4 567", 0, 0, 0, 1, "1.2 3B4 5.7");
    assert_turn("@12 314 561", 0, 0, 0, 1, "... 3.2 564");
    assert_turn("*123 4567 8912", 0, 0, 0, 1, "...3 ...7 8912");
    assert_turn("^12 341 516", 0, 0, 0, 1, "... 342 516");
}

TEST(a_new_special_survives_the_blast_that_covers_it)
{
    assert_turn("1*11 3145", 0, 1, 1, 1, ".... .-.5");
}

TEST(combinations_clear_what_their_table_says)
{
    assert_turn("-|1 234 567", 0, 0, 0, 1, "... .34 .67");
    assert_turn("*-12 3456 7891", 0, 0, 0, 1, "...2 ...6 7891");
    assert_turn("@@1 2*3", 0, 0, 0, 1, "... .*.");
    assert_turn("^^1 234", 0, 0, 0, 1, "... .34");
    PawlWorkedTurn turn = play("^@1 232 425", (PawlSwap){{0, 0}, {0, 1}}, 1);
    assert_picture(&turn, "... ..1 435");
    assert_int_equal(turn.collected[2], 3);
    assert_int_equal(turn.script.picks_used, 1);
}

TEST(matches_break_blockers_and_tiles_fall_through_voids_but_not_blockers)
{
    PawlWorkedTurn turn = play("3456 B#78 5#B9 1121", (PawlSwap){{3, 3}, {3, 2}}, 0);
    assert_picture(&turn, "3..6 B#.8 .#59 5472");
    assert_int_equal(turn.blockers_broken, 1);
}

static PawlWorkedTurn random_board(PawlRandom *random, int first_type, uint32_t types)
{
    uint32_t sides = pawl_random_below(random, 4) ? 8 : PAWL_BOARD_MAX_SIDE;
    /* Half the sides are the longest, since that is where one row could run into the next. */
    uint32_t rows = 1 + pawl_random_below(random, 2 * sides);
    uint32_t columns = 1 + pawl_random_below(random, 2 * sides);
    PawlWorkedTurn board = {(int)(rows < sides ? rows : sides),
                            (int)(columns < sides ? columns : sides)};
    uint32_t plainness = 4 << pawl_random_below(random, 6);
    for (int row = 0; row < board.rows; row++) {
        for (int column = 0; column < board.columns; column++) {
            int special = PAWL_TILE_FIRST_SPECIAL + (int)pawl_random_below(random, 5);
            const int odd_cells[] = {PAWL_TILE_VOID, PAWL_TILE_BLOCKER, special, special};
            uint32_t choice = pawl_random_below(random, plainness);
            int regular = first_type + (int)pawl_random_below(random, types);
            board.tiles[row][column] = (int8_t)(choice < 4 ? odd_cells[choice] : regular);
        }
    }
    return board;
}

static void assert_same_result(const PawlWorkedTurn *actual, const PawlWorkedTurn *expected)
{
    assert_int_equal(actual->accepted, expected->accepted);
    assert_memory_equal(actual->tiles, expected->tiles, sizeof actual->tiles);
    assert_memory_equal(actual->collected, expected->collected, sizeof actual->collected);
    assert_int_equal(actual->blockers_broken, expected->blockers_broken);
    assert_int_equal(actual->needs_shuffle, expected->needs_shuffle);
    assert_int_equal(actual->script.draws_used, expected->script.draws_used);
    assert_int_equal(actual->script.picks_used, expected->script.picks_used);
    assert_int_equal(actual->script.impossible, 0);
}

static PawlSwap random_swap(const PawlWorkedTurn *board, PawlRandom *random)
{
    PawlSwap moves[PAWL_BOARD_MAX_SWAPS];
    size_t count = pawl_random_below(random, 8) ? reference_moves(board, moves) : 0;
    PawlSwap swap;
    if (count) {
        swap = moves[pawl_random_below(random, count)];
    } else {
        swap.from.row = (int16_t)pawl_random_below(random, board->rows);
        swap.from.column = (int16_t)pawl_random_below(random, board->columns);
        swap.to.row = (int16_t)(swap.from.row + pawl_random_below(random, 2));
        swap.to.column = (int16_t)(swap.from.column + pawl_random_below(random, 2));
    }
    return pawl_random_below(random, 2) ? swap : (PawlSwap){swap.to, swap.from};
}

TEST(turns_on_random_boards_of_every_size_agree_with_the_reference)
{
    enum { BOARDS = 4000, TURNS = 3 };
    static const uint32_t type_counts[] = {2, 3, 3, 4, 4, 5, 6, 12, 100};
    PawlRandom random = pawl_random_seed(1, 0);
    int with_picks = 0;
    int at_pass_limit = 0;
    for (int i = 0; i < BOARDS; i++) {
        uint32_t types = type_counts[i % PAWL_COUNT(type_counts)];
        int first_type = i % 2 ? 1 : PAWL_TILE_LAST_REGULAR + 1 - (int)types;
        PawlWorkedTurn board = random_board(&random, first_type, types);
        uint8_t draws[MOST_DRAWS];
        size_t draw_count = (size_t)PAWL_BOARD_DEFAULT_PASSES * board.rows * board.columns;
        for (size_t j = 0; j < draw_count; j++) {
            draws[j] = (uint8_t)(first_type + pawl_random_below(&random, types));
        }
        for (int turn = 0; turn < TURNS; turn++) {
            uint32_t picks[2];
            picks[0] = pawl_random_below(&random, 1000);
            picks[1] = pawl_random_below(&random, 1000);
            board.swap = random_swap(&board, &random);
            board.script = (PawlDrawScript){draws, picks, draw_count, 2};
            PawlWorkedTurn expected = board;
            PawlWorkedTurn actual = board;
            reference_play(&expected, picks);
            assert_true(pawl_worked_turn_play(&actual, NULL));
            assert_same_result(&actual, &expected);
            with_picks += actual.script.picks_used > 0;
            at_pass_limit += actual.accepted && !reference_is_settled(&actual);
            memcpy(board.tiles, actual.tiles, sizeof board.tiles);
        }
    }
    assert_in_range(with_picks, 200, BOARDS * TURNS);
    assert_in_range(at_pass_limit, 200, BOARDS * TURNS / 2);
}

TEST(a_worked_turn_refuses_what_is_not_a_board)
{
    PawlError error = {0};
    PawlWorkedTurn holed = board_from_picture("12 3.");
    assert_false(pawl_worked_turn_play(&holed, &error));
    assert_contains(error.message, "[1, 1]");
    assert_false(pawl_worked_turn_play(&(PawlWorkedTurn){17, 1}, &error));
    assert_contains(error.message, "16 x 16");
}

TEST(both_ways_of_gathering_lanes_give_every_pattern_back)
{
    for (unsigned pattern = 0; pattern < 1U << LANE_COUNT; pattern++) {
        int8_t truths[LANE_COUNT];
        for (int lane = 0; lane < LANE_COUNT; lane++) {
            truths[lane] = pattern >> lane & 1 ? -1 : 0;
        }
        assert_int_equal(lane_bits(load_lanes(truths)), pattern);
        assert_int_equal(portable_lane_bits(load_lanes(truths)), pattern);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_swap_that_matches_nothing_or_leaves_the_tiles_is_rejected),
        cmocka_unit_test(each_pattern_makes_its_special_where_the_tile_arrived),
        cmocka_unit_test(long_lines_and_large_crossings_earn_nothing_of_their_own),
        cmocka_unit_test(the_swap_square_beats_a_line_of_four),
        cmocka_unit_test(a_square_in_a_later_pass_makes_a_dragon_fly_at_its_top_left),
        cmocka_unit_test(a_special_fires_from_where_it_arrives_and_sets_off_no_other),
        cmocka_unit_test(a_new_special_survives_the_blast_that_covers_it),
        cmocka_unit_test(combinations_clear_what_their_table_says),
        cmocka_unit_test(matches_break_blockers_and_tiles_fall_through_voids_but_not_blockers),
        cmocka_unit_test(turns_on_random_boards_of_every_size_agree_with_the_reference),
        cmocka_unit_test(a_worked_turn_refuses_what_is_not_a_board),
        cmocka_unit_test(both_ways_of_gathering_lanes_give_every_pattern_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
