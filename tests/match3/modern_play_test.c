/* Whole games on random version 2 stages, with all that must always hold checked after each step.
 */
#include "../../libmatch3/src/rules/turn.h"
#include "featured_stage.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = PAWL_BOARD_MAX_SIDE };

typedef struct Cell {
    int tile;
    uint32_t id;
    PawlBoardElement elements[PAWL_STAGE_LAYER_COUNT];
} Cell;

/* A board that is changed only by events. */
typedef struct Mirror {
    const PawlStage *stage;
    Cell cells[SIDE][SIDE], at_shuffle[SIDE][SIDE];
    uint32_t newest_id, score, moves_left;
    uint32_t counts[PAWL_TILE_LAST_ELEMENT + 1];
    int due; /* specials that were caught or converted, and have yet to fire */
} Mirror;

typedef struct Coverage {
    int kinds[PAWL_TURN_KIND_COUNT], causes[PAWL_CLEAR_CAUSE_COUNT], cues[PAWL_CUE_KIND_COUNT];
    int outcomes[PAWL_BOARD_STUCK + 1];
} Coverage;

#define AT(grid, cell) (grid)[(cell).row][(cell).column]
#define FOR_CELLS(cell, stage)                                                                     \
    for (PawlBoardCell cell = {0}; (cell).row < (stage)->rows;                                     \
         (cell).column = (int16_t)(((cell).column + 1) % (stage)->columns),                        \
                       (cell).row += !(cell).column)

static Cell cell_of_board(const PawlBoard *board, const PawlStage *stage, PawlBoardCell at)
{
    Cell cell = {pawl_board_tile(board, stage, at), pawl_board_id(board, stage, at)};
    for (PawlStageLayer layer = 0; layer < PAWL_STAGE_LAYER_COUNT; layer++) {
        cell.elements[layer] = pawl_board_element(board, stage, at, layer);
    }
    return cell;
}

static void put(Cell *cell, int tile, uint32_t id, int hits)
{
    cell->tile = tile;
    cell->id = id;
    cell->elements[PAWL_STAGE_LAYER_TILE] = (PawlBoardElement){hits ? tile : 0, hits};
}

static void assert_holds(const Cell *cell, int tile, uint32_t id)
{
    assert_int_equal(cell->tile, tile);
    assert_int_equal(cell->id, id);
}

static void put_new(Mirror *mirror, const PawlTurnEvent *event)
{
    assert_true(event->id > mirror->newest_id);
    mirror->newest_id = event->id;
    put(&AT(mirror->cells, event->cell), event->tile, event->id, (int)event->count);
}

static void assert_free_to(const Mirror *mirror, const Cell *cell, bool swap)
{
    for (int layer = PAWL_STAGE_LAYER_TILE; layer <= PAWL_STAGE_LAYER_OVER; layer++) {
        const PawlStageElement *element =
            pawl_stage_element(mirror->stage, cell->elements[layer].id);
        assert_true(!element || (swap ? element->swaps : element->falls));
    }
}

static void trade(Mirror *mirror, const PawlTurnEvent *event)
{
    Cell *from = &AT(mirror->cells, event->from);
    Cell *to = &AT(mirror->cells, event->cell);
    assert_holds(from, event->tile, event->id);
    assert_int_equal(to->tile == PAWL_TILE_EMPTY, event->kind != PAWL_TURN_SWAP);
    assert_free_to(mirror, from, event->kind == PAWL_TURN_SWAP);
    assert_free_to(mirror, to, event->kind == PAWL_TURN_SWAP);
    Cell other = *to;
    put(to, from->tile, from->id, from->elements[PAWL_STAGE_LAYER_TILE].hits);
    put(from, other.tile, other.id, other.elements[PAWL_STAGE_LAYER_TILE].hits);
}

static void damage(Mirror *mirror, const PawlTurnEvent *event)
{
    const PawlStageElement *element = pawl_stage_element(mirror->stage, event->tile);
    Cell *cell = &AT(mirror->cells, event->cell);
    PawlBoardElement *held = &cell->elements[element->layer];
    unsigned how = event->cause == PAWL_CLEAR_EXIT    ? PAWL_HIT_BY_EXIT
                   : event->cause == PAWL_CLEAR_MATCH ? PAWL_HIT_BY_MATCH | PAWL_HIT_BY_NEIGHBOUR
                                                      : PAWL_HIT_BY_EFFECT;
    assert_true(element->damaged_by & how);
    assert_true(how != PAWL_HIT_BY_EXIT || AT(mirror->stage->exits, event->cell));
    assert_int_equal(held->id, event->tile);
    assert_int_equal(event->count, how == PAWL_HIT_BY_EXIT ? 0 : held->hits - 1);
    *held = (PawlBoardElement){event->count ? event->tile : 0, (int)event->count};
    mirror->counts[event->tile] += !event->count;
    if (element->layer == PAWL_STAGE_LAYER_TILE && !event->count) {
        assert_holds(cell, event->tile, event->id);
        put(cell, PAWL_TILE_EMPTY, 0, 0);
    }
}

static void grow(Mirror *mirror, const PawlTurnEvent *event)
{
    PawlStageLayer layer = pawl_stage_element(mirror->stage, event->tile)->layer;
    Cell *cell = &AT(mirror->cells, event->cell);
    assert_int_equal(AT(mirror->cells, event->from).elements[layer].id, event->tile);
    assert_int_equal(cell->elements[layer].id, 0);
    assert_true(pawl_tile_is_regular(cell->tile));
    cell->elements[layer] = (PawlBoardElement){event->tile, (int)event->count};
    if (layer == PAWL_STAGE_LAYER_TILE) {
        put_new(mirror, event);
    }
}

static void apply_to_cells(Mirror *mirror, const PawlTurnEvent *event)
{
    Cell *cell = &AT(mirror->cells, event->cell);
    switch (event->kind) {
    case PAWL_TURN_SWAP:
    case PAWL_TURN_FALL:
    case PAWL_TURN_PORTAL:
    case PAWL_TURN_SLIDE:
        trade(mirror, event);
        break;
    case PAWL_TURN_CLEAR:
    case PAWL_TURN_BREAK:
        assert_holds(cell, event->tile, event->id);
        put(cell, PAWL_TILE_EMPTY, 0, 0);
        break;
    case PAWL_TURN_MAKE:
    case PAWL_TURN_CONVERT:
    case PAWL_TURN_BONUS:
        if (event->id) {
            assert_holds(cell, event->type, event->id);
            cell->tile = event->tile;
        }
        break;
    case PAWL_TURN_DAMAGE:
        damage(mirror, event);
        break;
    case PAWL_TURN_SPREAD:
        grow(mirror, event);
        break;
    case PAWL_TURN_REFILL:
    case PAWL_TURN_REDRAW:
        assert_int_equal(cell->tile == PAWL_TILE_EMPTY, event->kind == PAWL_TURN_REFILL);
        put_new(mirror, event);
        break;
    case PAWL_TURN_SHUFFLE:
        memcpy(mirror->at_shuffle, mirror->cells, sizeof mirror->cells);
        break;
    case PAWL_TURN_RELOCATE:
        assert_holds(&AT(mirror->at_shuffle, event->from), event->tile, event->id);
        assert_free_to(mirror, cell, true);
        put(cell, event->tile, event->id, 0);
        break;
    default:
        break;
    }
}

static void apply_to_counts(Mirror *mirror, const PawlTurnEvent *event)
{
    PawlTurnEventKind kind = event->kind;
    mirror->score += event->points;
    mirror->moves_left -= kind == PAWL_TURN_SWAP || kind == PAWL_TURN_TAP;
    mirror->moves_left -= kind == PAWL_TURN_BONUS ? event->count : 0;
    mirror->moves_left += kind == PAWL_TURN_ACTION ? event->count : 0;
    if (kind == PAWL_TURN_CLEAR || kind == PAWL_TURN_CONVERT) {
        mirror->counts[kind == PAWL_TURN_CLEAR ? event->tile : event->type]++;
    }
    mirror->due += kind == PAWL_TURN_CATCH || kind == PAWL_TURN_CONVERT;
    mirror->due -= kind == PAWL_TURN_EFFECT && mirror->due > 0;
    assert_true(!mirror->due || (kind != PAWL_TURN_PASS && kind != PAWL_TURN_END));
}

static void assert_mirrored(const Mirror *mirror, const PawlBoard *board)
{
    FOR_CELLS(at, mirror->stage)
    {
        Cell cell = cell_of_board(board, mirror->stage, at);
        assert_memory_equal(&cell, &AT(mirror->cells, at), sizeof cell);
    }
    assert_int_equal(mirror->score, board->score);
    assert_int_equal(mirror->moves_left, board->moves_left);
    assert_memory_equal(mirror->counts, board->collected, sizeof board->collected);
    assert_memory_equal(&mirror->counts[PAWL_TILE_FIRST_ELEMENT], board->removed,
                        sizeof board->removed);
    PawlError error = {0};
    pawl_board_check(board, mirror->stage, &error);
    assert_string_equal(error.message, "");
}

static void assert_shown(const PawlShow *show, const PawlBoard *board)
{
    size_t pieces = 0;
    FOR_CELLS(at, show->stage)
    {
        Cell cell = cell_of_board(board, show->stage, at);
        const PawlPiece *piece = pawl_show_piece_at(show, at);
        pieces += cell.tile > 0;
        assert_int_equal(piece ? piece->id : 0, cell.id);
        assert_int_equal(piece ? piece->tile : cell.tile, cell.tile);
        assert_int_equal(piece ? piece->hits : 0, cell.elements[PAWL_STAGE_LAYER_TILE].hits);
        assert_true(!piece || glms_vec2_eqv(pawl_piece_position(piece), pawl_cell_centre(at)));
        assert_int_equal(AT(show->under, at).hits, cell.elements[PAWL_STAGE_LAYER_UNDER].hits);
        assert_int_equal(AT(show->over, at).hits, cell.elements[PAWL_STAGE_LAYER_OVER].hits);
    }
    assert_int_equal(show->piece_count, pieces);
    assert_int_equal(show->moves_left, board->moves_left);
}

static void play_show(PawlShow *show, PawlRandom *random, Coverage *coverage)
{
    for (size_t i = 0; i < show->cues.count; i++) {
        coverage->cues[show->cues.items[i].kind]++;
    }
    while (pawl_show_busy(show)) {
        pawl_show_advance(show, 0.001f + pawl_random_unit(random));
    }
}

/* A bot's turn, which keeps no ids and may take the fast path, must come to the same. */
static void assert_bot_agrees(PawlBoard before, const PawlStage *stage, PawlSwap swap,
                              const PawlBoard *after)
{
    MoveList moves;
    pawl_turn_play(&(Turn){.board = &before, .stage = stage_of(stage)},
                   slot_of(stage_of(stage), swap.from), slot_of(stage_of(stage), swap.to), &moves);
    before.next_id = after->next_id;
    memcpy(before.ids, after->ids, sizeof before.ids);
    assert_memory_equal(&before, after, sizeof before);
}

/* An action or a booster if one comes up and is allowed, and otherwise a move. */
static void take_any_step(PawlMatch3 *game, PawlRandom *random)
{
    const PawlStage *stage = pawl_match3_stage(game);
    const PawlBoard *board = pawl_match3_board(game);
    PawlSwap swap;
    assert_true(pawl_stage_bot_choose(PAWL_STAGE_BOT_RANDOM, board, stage, random, &swap));
    int special = PAWL_TILE_FIRST_SPECIAL + (int)pawl_random_below(random, PAWL_SPECIAL_COUNT);
    PawlBoardAction action = {.kind = (PawlBoardActionKind)pawl_random_below(random, 24),
                              .special = pawl_random_below(random, 2) ? special : 0,
                              .moves = 2};
    action.cell.row = (int16_t)pawl_random_below(random, stage->rows);
    action.cell.column = (int16_t)pawl_random_below(random, stage->columns);
    PawlBoard before = *board;
    if (pawl_match3_act(game, action, NULL, NULL)) {
        assert_true(pawl_board_act(&before, stage, action));
        assert_memory_equal(&before, board, sizeof before);
    } else if (action.kind < 16 ||
               !pawl_match3_boost(game, &(PawlBoosters){{1, 1, 1, 1, 1}}, swap.to, special, NULL)) {
        assert_true(pawl_match3_swap(game, swap));
        assert_bot_agrees(before, stage, swap, board);
    }
}

static void play_checked_game(PawlMatch3 *game, PawlRandom *random, Coverage *coverage)
{
    const PawlStage *stage = pawl_match3_stage(game);
    const PawlBoard *board = pawl_match3_board(game);
    static Mirror mirror;
    mirror = (Mirror){.stage = stage, .newest_id = board->next_id - 1, .moves_left = stage->moves};
    FOR_CELLS(at, stage)
    {
        AT(mirror.cells, at) = cell_of_board(board, stage, at);
    }
    static PawlShow show;
    pawl_show_reset(&show, stage, board);
    assert_true(pawl_show_deal(&show));
    play_show(&show, random, coverage);
    while (board->outcome == PAWL_BOARD_PLAYING) {
        take_any_step(game, random);
        PawlTurnEventList events = pawl_match3_events(game);
        for (const PawlTurnEvent *event = events.items; event < events.items + events.count;
             event++) {
            apply_to_cells(&mirror, event);
            apply_to_counts(&mirror, event);
            coverage->kinds[event->kind]++;
            coverage->causes[event->cause]++;
        }
        assert_mirrored(&mirror, board);
        assert_true(pawl_show_events(&show, events));
        play_show(&show, random, coverage);
        assert_shown(&show, board);
    }
    pawl_show_advance(&show, 5);
    assert_int_equal(show.score, board->score);
    for (size_t i = 0; i < stage->objective_count; i++) {
        assert_int_equal(pawl_show_needed(&show, i), pawl_board_needed(board, stage, i));
    }
    pawl_show_free(&show);
    coverage->outcomes[board->outcome]++;
}

static Coverage play_stages(PawlStage *(*make)(PawlRandom *random), int count)
{
    PawlRandom random = pawl_random_seed(18, 0);
    Coverage coverage = {0};
    for (int i = 0; i < count; i++) {
        PawlStage *stage = make(&random);
        PawlMatch3Desc desc = {stage, pawl_random_next(&random), .max_passes = i % 4 ? 0 : 2};
        PawlMatch3 *game = pawl_match3_create(&desc, NULL);
        if (game) {
            play_checked_game(game, &random, &coverage);
        }
        pawl_match3_destroy(game);
        pawl_stage_destroy(stage);
    }
    return coverage;
}

static int stage_count = 500;

TEST(every_turn_ends_keeps_ids_and_is_told_by_its_events_and_its_show)
{
    Coverage coverage = play_stages(random_featured_stage, stage_count);
    for (size_t i = 0; i < PAWL_COUNT(coverage.kinds); i++) {
        assert_in_range(coverage.kinds[i], 5, INT32_MAX);
    }
    for (size_t i = 0; i < PAWL_COUNT(coverage.causes); i++) {
        assert_in_range(coverage.causes[i], 1, INT32_MAX);
    }
    for (size_t i = 0; i < PAWL_COUNT(coverage.cues); i++) {
        assert_true(coverage.cues[i] > 0 || i == PAWL_CUE_REFUSE);
    }
    assert_true(coverage.outcomes[PAWL_BOARD_WON] > 20);
}

TEST(the_fast_path_for_classic_stages_agrees_with_the_general_rules)
{
    assert_true(play_stages(random_stage, stage_count / 2).kinds[PAWL_TURN_SWAP] > 1000);
}

/* The two may lay their cells out differently. */
static void assert_same_cells(const PawlMatch3 *first, const PawlMatch3 *second)
{
    const PawlStage *stage = pawl_match3_stage(first);
    FOR_CELLS(at, stage)
    {
        Cell wanted = cell_of_board(pawl_match3_board(first), stage, at);
        Cell cell = cell_of_board(pawl_match3_board(second), pawl_match3_stage(second), at);
        assert_memory_equal(&cell, &wanted, sizeof cell);
    }
    assert_memory_equal(pawl_match3_board(first), pawl_match3_board(second),
                        offsetof(PawlBoard, tiles));
}

static void assert_same_but_for_points(const PawlMatch3 *old, const PawlMatch3 *game)
{
    assert_same_cells(old, game);
    PawlTurnEventList wanted = pawl_match3_events(old);
    PawlTurnEventList events = pawl_match3_events(game);
    assert_int_equal(events.count, wanted.count);
    for (size_t i = 0; i < events.count; i++) {
        assert_memory_equal(&events.items[i], &wanted.items[i], offsetof(PawlTurnEvent, points));
    }
}

TEST(with_all_switches_off_version_2_plays_as_version_1)
{
    PawlRandom random = pawl_random_seed(19, 0);
    int turns = 0;
    for (int i = 0; i < stage_count / 2; i++) {
        PawlStage *first = random_stage(&random);
        PawlStage *second = with_features(first, "{}", NULL);
        PawlMatch3 *old = pawl_match3_create(&(PawlMatch3Desc){.stage = first, .seed = i}, NULL);
        PawlMatch3 *game = pawl_match3_create(&(PawlMatch3Desc){.stage = second, .seed = i}, NULL);
        assert_int_equal(game != NULL, old != NULL);
        for (PawlSwap swap;
             old && pawl_stage_bot_choose(PAWL_STAGE_BOT_RANDOM, pawl_match3_board(old), first,
                                          &random, &swap);
             turns++) {
            pawl_match3_swap(old, swap);
            pawl_match3_swap(game, swap);
            assert_same_but_for_points(old, game);
        }
        pawl_match3_destroy(old);
        pawl_match3_destroy(game);
        pawl_stage_destroy(first);
        pawl_stage_destroy(second);
    }
    assert_true(turns > 1000);
}

static void assert_same_game(const PawlMatch3 *first, const PawlMatch3 *second)
{
    assert_same_cells(first, second);
    assert_memory_equal(&pawl_match3_board(first)->score, &pawl_match3_board(second)->score,
                        offsetof(PawlBoard, under) - offsetof(PawlBoard, score));
    PawlTurnEventList wanted = pawl_match3_events(first);
    PawlTurnEventList events = pawl_match3_events(second);
    assert_int_equal(events.count, wanted.count);
    assert_memory_equal(events.items, wanted.items, events.count * sizeof *events.items);
}

static void assert_same_rating(const PawlStage *first, const PawlStage *second)
{
    static PawlRating ratings[2];
    memset(ratings, 0, sizeof ratings);
    PawlRatingDesc desc = {.stage = first, .bot = PAWL_STAGE_BOT_GREEDY, .games = 1, .threads = 1};
    bool rated = pawl_stage_rate(&desc, &ratings[0], NULL);
    desc.stage = second;
    assert_int_equal(pawl_stage_rate(&desc, &ratings[1], NULL), rated);
    assert_memory_equal(&ratings[0], &ratings[1], sizeof *ratings);
}

static void assert_same_hint(const PawlMatch3 *first, const PawlMatch3 *second)
{
    PawlSwap hints[2] = {0};
    pawl_board_hint(pawl_match3_board(first), pawl_match3_stage(first), &hints[0]);
    pawl_board_hint(pawl_match3_board(second), pawl_match3_stage(second), &hints[1]);
    assert_memory_equal(&hints[0], &hints[1], sizeof *hints);
}

/* Plays the stage beside a copy of it on the widest bitboards. Returns the steps taken. */
static int play_beside_widest(const PawlStage *stage, PawlRandom *random)
{
    static Stage widest;
    widest = (Stage){.content = *stage};
    pawl_stage_prepare(&widest, PAWL_BOARD_MAX_SIDE);
    PawlMatch3Desc desc = {.stage = stage, .seed = pawl_random_next(random)};
    PawlMatch3 *game = pawl_match3_create(&desc, NULL);
    desc.stage = &widest.content;
    PawlMatch3 *twin = pawl_match3_create(&desc, NULL);
    assert_int_equal(twin != NULL, game != NULL);
    if (game && stage_of(stage)->stride == MEDIUM_COLUMNS && desc.seed % 8 == 0) {
        assert_same_hint(game, twin);
    }
    int steps = 0;
    for (; game && pawl_match3_board(game)->outcome == PAWL_BOARD_PLAYING; steps++) {
        PawlRandom same = *random;
        take_any_step(game, random);
        take_any_step(twin, &same);
        assert_same_game(game, twin);
    }
    assert_same_rating(stage, &widest.content);
    pawl_match3_destroy(game);
    pawl_match3_destroy(twin);
    pawl_arena_free(&widest.arena);
    return steps;
}

TEST(each_width_of_bitboard_agrees_with_the_widest)
{
    PawlRandom random = pawl_random_seed(21, 0);
    int steps[PAWL_BOARD_MAX_SIDE] = {0}; /* by stride */
    int full_widths = 0;
    for (int i = 0; i < stage_count; i++) {
        PawlStage *stage = random_featured_stage(&random);
        int stride = stage_of(stage)->stride;
        if (stride == MEDIUM_COLUMNS || (stride == NARROW_SIDE && i % 4 == 0)) {
            steps[stride] += play_beside_widest(stage, &random);
            full_widths += stage->columns == MEDIUM_COLUMNS;
        }
        pawl_stage_destroy(stage);
    }
    assert_true(steps[NARROW_SIDE] > 200);
    assert_true(steps[MEDIUM_COLUMNS] > 200);
    assert_true(full_widths > 2);
}

TEST(no_stage_that_a_bot_wins_is_refused_as_hopeless)
{
    PawlRandom random = pawl_random_seed(20, 0);
    int refused = 0;
    for (int i = 0; i < stage_count / 2; i++) {
        PawlStage *stage = random_featured_stage(&random);
        PawlIssues issues = {0};
        pawl_stage_check_blockers(stage, &issues);
        pawl_stage_check_objectives(stage, &issues);
        PawlRatingDesc desc = {.stage = stage, .games = 10, .threads = 1};
        PawlRating rating;
        if (issues.errors && pawl_stage_rate(&desc, &rating, NULL)) {
            assert_int_equal(rating.wins, 0);
            refused++;
        }
        pawl_issues_free(&issues);
        pawl_stage_destroy(stage);
    }
    assert_true(refused > 10);
}

/* An argument gives another number of stages. */
int main(int argc, char **argv)
{
    stage_count = argc > 1 ? (int)strtol(argv[1], NULL, 10) : stage_count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_turn_ends_keeps_ids_and_is_told_by_its_events_and_its_show),
        cmocka_unit_test(the_fast_path_for_classic_stages_agrees_with_the_general_rules),
        cmocka_unit_test(with_all_switches_off_version_2_plays_as_version_1),
        cmocka_unit_test(each_width_of_bitboard_agrees_with_the_widest),
        cmocka_unit_test(no_stage_that_a_bot_wins_is_refused_as_hopeless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
