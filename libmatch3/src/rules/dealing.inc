/* Opening boards and shuffles. */

enum { DEALING_ROUNDS = 1000, SHUFFLE_TRIES = 50, LEAST_REDRAWN = 3 };

typedef struct SlotList {
    int count;
    uint8_t items[SLOTS];
} SlotList;

static void list_slots(SlotList *list, Bitboard cells)
{
    list->count = 0;
    FOR_EACH_SLOT(slot, cells)
    {
        list->items[list->count++] = (uint8_t)slot;
    }
}

/* Fisher-Yates, stopped early: the first `count` items are a uniform choice, in a uniform order. */
static void partial_shuffle(SlotList *list, int count, PawlRandom *random)
{
    for (int i = 0; i < count; i++) {
        int chosen = i + (int)pawl_random_below(random, list->count - i);
        uint8_t slot = list->items[chosen];
        list->items[chosen] = list->items[i];
        list->items[i] = slot;
    }
}

static void draw_into(Turn *turn, Bitboard cells)
{
    int8_t *tiles = turn->board->tiles;
    Draws draws = start_draws(turn->stage, turn->board);
    FOR_EACH_SLOT(slot, cells)
    {
        tiles[slot] = draw_tile(&draws);
    }
}

static Bitboard random_fifth(Bitboard cells, PawlRandom *random)
{
    SlotList list;
    list_slots(&list, cells);
    int count = (list.count + 4) / 5;
    count = count < LEAST_REDRAWN ? LEAST_REDRAWN : count;
    count = count > list.count ? list.count : count;
    partial_shuffle(&list, count, random);
    Bitboard chosen = no_cells();
    for (int i = 0; i < count; i++) {
        chosen |= only(list.items[i]);
    }
    return chosen;
}

/* Returns the cells of lines and squares. Only if there are none does it list the moves. */
static Bitboard find_matches_or_moves(const Layers *layers, MoveList *moves)
{
    Faces room;
    const int8_t *faces = faces_of(layers, &room);
    Patterns patterns = find_patterns(faces);
    moves->count = 0;
    if (is_settled(&patterns)) {
        list_moves(layers, faces, &patterns, moves);
    }
    return matched_cells(&patterns);
}

/* Draws `cells`, then some of them again, until the board is settled and has a move. */
static bool draw_until_ready(Turn *turn, Bitboard cells, MoveList *moves)
{
    Layers layers;
    read_layers(&layers, turn->board, turn->stage);
    draw_into(turn, cells);
    for (int round = 0; round < DEALING_ROUNDS; round++) {
        Bitboard matched = find_matches_or_moves(&layers, moves);
        if (moves->count) {
            return true;
        }
        draw_into(turn, any(matched) ? matched & cells : random_fifth(cells, &turn->board->random));
    }
    return false;
}

/* The tile from each slot of `sources` has gone to the same entry of `places`. */
static void emit_relocations(Turn *turn, const SlotList *places, const SlotList *sources)
{
    uint32_t ids[SLOTS];
    memcpy(ids, turn->board->ids, sizeof ids);
    for (int i = 0; i < places->count; i++) {
        turn->board->ids[places->items[i]] = ids[sources->items[i]];
        pawl_turn_emit(turn, PAWL_TURN_RELOCATE, places->items[i], sources->items[i]);
    }
}

static bool shuffle(Turn *turn, MoveList *moves)
{
    PawlBoard *board = turn->board;
    int8_t before[SLOTS];
    memcpy(before, board->tiles, sizeof before);
    Layers layers;
    read_layers(&layers, board, turn->stage);
    Bitboard regulars = regular_cells(before) & ~unswappable_cells(&layers);
    SlotList places;
    list_slots(&places, regulars);
    SlotList sources = places;
    for (int attempt = 0; attempt < SHUFFLE_TRIES; attempt++) {
        partial_shuffle(&sources, sources.count, &board->random);
        for (int i = 0; i < places.count; i++) {
            board->tiles[places.items[i]] = before[sources.items[i]];
        }
        find_matches_or_moves(&layers, moves);
        if (moves->count) {
            if (OBSERVED(turn)) {
                emit_relocations(turn, &places, &sources);
            }
            return true;
        }
    }
    if (!draw_until_ready(turn, regulars, moves)) {
        memcpy(board->tiles, before, sizeof before);
        return false;
    }
    for (int i = 0; OBSERVED(turn) && i < places.count; i++) {
        board->ids[places.items[i]] = board->next_id++;
        pawl_turn_emit(turn, PAWL_TURN_REDRAW, places.items[i], places.items[i]);
    }
    return true;
}

static bool deal(Turn *turn, MoveList *moves)
{
    Bitboard cells = cells_equal(turn->board->tiles, TILE_EMPTY);
    if (!turn->stage->content.allow_initial_matches) {
        return draw_until_ready(turn, cells, moves);
    }
    draw_into(turn, cells);
    rules_of(turn->stage)->list(turn->board, turn->stage, moves);
    return moves->count || shuffle(turn, moves);
}
