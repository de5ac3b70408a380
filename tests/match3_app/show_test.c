#include "model_tests.h"

#include <math.h>

static void assert_pieces_are_board(const PawlShow *show, const PawlBoard *board)
{
    const PawlStage *stage = show->stage;
    size_t tiles = 0;
    for (int i = 0; i < stage->rows * stage->columns; i++) {
        PawlBoardCell cell = {i / stage->columns, i % stage->columns};
        int tile = pawl_board_tile(board, stage, cell);
        assert_int_equal(show->blockers[cell.row][cell.column], tile == PAWL_TILE_BLOCKER);
        if (tile > 0) {
            const PawlPiece *piece = pawl_show_piece_at(show, cell);
            assert_non_null(piece);
            assert_int_equal(piece->id, pawl_board_id(board, stage, cell));
            assert_int_equal(piece->tile, tile);
            assert_true(glms_vec2_eqv(pawl_piece_position(piece), pawl_cell_centre(cell)));
            tiles++;
        }
    }
    assert_int_equal(show->piece_count, tiles);
    assert_int_equal(show->moves_left, board->moves_left);
}

void assert_show_is_board(const PawlShow *show, const PawlBoard *board)
{
    assert_pieces_are_board(show, board);
    assert_int_equal(show->blockers_left, pawl_board_blockers(board, show->stage));
    assert_memory_equal(show->collected, board->collected, sizeof show->collected);
}

typedef struct Seen {
    size_t turns;
    size_t cues[PAWL_CUE_KIND_COUNT];
    size_t effects[PAWL_CLEAR_CAUSE_COUNT];
} Seen;

/* In frames of any length, from a millisecond to a stall. */
static void play_out(PawlShow *show, PawlRandom *random, Seen *seen)
{
    for (size_t i = 0; i < show->cues.count; i++) {
        seen->cues[show->cues.items[i].kind]++;
        seen->effects[show->cues.items[i].event.cause] +=
            show->cues.items[i].kind == PAWL_CUE_EFFECT;
    }
    while (pawl_show_busy(show)) {
        float chance = pawl_random_unit(random);
        pawl_show_advance(show, 0.001f + 0.6f * chance * chance);
    }
}

static void play_game(const PawlStage *stage, uint64_t seed, uint32_t max_passes, Seen *seen)
{
    PawlMatch3 *game = pawl_match3_create(&(PawlMatch3Desc){stage, seed, max_passes}, NULL);
    assert_non_null(game);
    const PawlBoard *board = pawl_match3_board(game);
    PawlRandom random = pawl_random_seed(seed, 1);
    PawlShow show = {0};
    pawl_show_reset(&show, stage, board);
    assert_true(pawl_show_deal(&show));
    play_out(&show, &random, seen);
    for (PawlSwap swap;
         pawl_stage_bot_choose(PAWL_STAGE_BOT_RANDOM, board, stage, &random, &swap);) {
        PawlBoosters boosters = {{1, 1, 1, 1, 1}};
        int special =
            PAWL_TILE_FIRST_SPECIAL + (int)pawl_random_below(&random, 4 * PAWL_SPECIAL_COUNT);
        if (!pawl_tile_is_special(special) ||
            !pawl_match3_boost(game, &boosters, swap.from, special, NULL)) {
            assert_true(pawl_match3_swap(game, swap));
            seen->turns++;
        }
        assert_true(pawl_show_events(&show, pawl_match3_events(game)));
        play_out(&show, &random, seen);
        assert_pieces_are_board(&show, board);
    }
    pawl_show_advance(&show, 5);
    assert_show_is_board(&show, board);
    pawl_show_advance(&show, 0);
    assert_int_equal(show.cues.count, 0);
    pawl_show_free(&show);
    pawl_match3_destroy(game);
}

static void play_games(TestPath path, int games, uint32_t max_passes, Seen *seen)
{
    PawlStage *stage = load_stage(path.text);
    for (int seed = 1; seed <= games; seed++) {
        play_game(stage, seed, max_passes, seen);
    }
    pawl_stage_destroy(stage);
}

TEST(over_thousands_of_turns_the_drawn_board_converges_on_the_model_by_id)
{
    Seen seen = {0};
    for (int number = 1; number <= 25; number++) {
        play_games(classic_stage(number), 6, 0, &seen);
    }
    for (int number = 1; number <= 50; number++) {
        play_games(campaign_stage(number), 1, 0, &seen);
    }
    play_games(write_stage("dead", ".... .... ....", 6, 40, 999), 20, 0, &seen);
    play_games(write_stage("tiny", "... ... ...", 9, 40, 999), 20, 0, &seen);
    play_games(write_stage("bombs", "BB.... ...BB. .S..#. ..#...", 4, 20, 999), 10, 0, &seen);
    play_games(write_stage("lively", "....... ....... ....... .......", 3, 20, 999), 10, 2, &seen);
    assert_true(seen.turns > 3000);
    static const PawlCueKind classic[] = {
        PAWL_CUE_MOVE,   PAWL_CUE_SPAWN,  PAWL_CUE_CLEAR,   PAWL_CUE_MAKE,  PAWL_CUE_REPLACE,
        PAWL_CUE_BREAK,  PAWL_CUE_SPEND,  PAWL_CUE_COUNT,   PAWL_CUE_MATCH, PAWL_CUE_COMBINE,
        PAWL_CUE_EFFECT, PAWL_CUE_GRIP,   PAWL_CUE_DELIVER, PAWL_CUE_LAND,  PAWL_CUE_PRAISE,
        PAWL_CUE_NOTICE, PAWL_CUE_SHUFFLE};
    for (size_t i = 0; i < PAWL_COUNT(classic); i++) {
        assert_true(seen.cues[classic[i]] > 0);
    }
    for (int cause = PAWL_CLEAR_ROW; cause <= PAWL_CLEAR_SPENT; cause++) {
        assert_true(seen.effects[cause] > 0);
    }
}

TEST(the_drawn_board_converges_on_the_real_stages_too)
{
    static const int numbers[] = {1, 10, 21, 22, 25};
    Seen seen = {0};
    for (size_t i = 0; i < PAWL_COUNT(numbers); i++) {
        char name[64];
        pawl_format(name, sizeof name, "match3/stages/stage_%03d.json", numbers[i]);
        play_games(reference_path(name), 10, 0, &seen);
    }
    assert_true(seen.turns > 500);
}

TEST(falling_pieces_never_pass_through_each_other)
{
    Player *player = player_create();
    player_open(player,
                write_stage("holes", "...... .#..S. ...#.. ...... .S.... #....#", 4, 25, 999), 0);
    Session *session = &player->session;
    const PawlShow *show = &session->show;
    for (PawlSwap swap; pawl_board_hint(pawl_match3_board(session->game), session->stage, &swap);) {
        assert_true(session_swap(session, swap));
        for (; pawl_show_busy(show); pawl_show_advance(&session->show, 0.03f)) {
            for (size_t i = 0; i < show->piece_count * show->piece_count; i++) {
                const PawlPiece *upper = &show->pieces[i / show->piece_count];
                const PawlPiece *lower = &show->pieces[i % show->piece_count];
                if (upper->motion.pace == PAWL_PACE_FALLING &&
                    upper->cell.column == lower->cell.column && upper->cell.row < lower->cell.row &&
                    lower->motion.pace == PAWL_PACE_FALLING &&
                    pawl_piece_position(lower).y > lower->ceiling + 0.5f) {
                    assert_true(pawl_piece_position(lower).y - pawl_piece_position(upper).y >
                                0.99f);
                }
            }
        }
    }
    player_destroy(player);
}

/* The time from the swap until the piece now at `cell` has gone. */
static float time_of_clear(const PawlShow *show, PawlBoardCell cell)
{
    for (size_t i = 0; i < show->cues.count; i++) {
        if (show->cues.items[i].kind == PAWL_CUE_CLEAR &&
            pawl_cell_equal(show->cues.items[i].event.cell, cell)) {
            return -show->cues.items[i].age;
        }
    }
    fail();
    return NAN;
}

TEST(a_tile_goes_when_the_popper_reaches_it_and_is_counted_when_it_arrives)
{
    Player *player = player_create();
    player_open(player, write_stage("row", "R2345631 34563452 45234523", 6, 5, 999), 0);
    PawlShow *show = &player->session.show;
    pawl_show_advance(show, 0);
    assert_true(session_swap(&player->session, (PawlSwap){{0, 0}, {0, 1}}));
    float launch = time_of_clear(show, (PawlBoardCell){0, 1});
    float impact = time_of_clear(show, (PawlBoardCell){0, 7});
    assert_near(impact - launch, 6 / PAWL_SHOW_POPPER_SPEED, 1e-4);

    pawl_show_advance(show, impact - 0.01f);
    assert_non_null(pawl_show_piece_at(show, (PawlBoardCell){0, 7}));
    assert_null(pawl_show_piece_at(show, (PawlBoardCell){0, 6}));
    pawl_show_advance(show, 0.02f);
    assert_null(pawl_show_piece_at(show, (PawlBoardCell){0, 7}));
    assert_int_equal(pawl_show_needed(show, 0), 999);
    pawl_show_advance(show, 0.52f);
    assert_int_equal(pawl_show_needed(show, 0), 998);
    player_destroy(player);
}

int run_show_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(over_thousands_of_turns_the_drawn_board_converges_on_the_model_by_id),
        cmocka_unit_test(the_drawn_board_converges_on_the_real_stages_too),
        cmocka_unit_test(falling_pieces_never_pass_through_each_other),
        cmocka_unit_test(a_tile_goes_when_the_popper_reaches_it_and_is_counted_when_it_arrives),
    };
    return cmocka_run_group_tests_name("show", tests, NULL, NULL);
}
