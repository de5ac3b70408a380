/* A move and the passes that follow it. */

/* What a pass does before its matches are cleared, beside firing what was swapped. */
typedef void Opening(Pass *pass, const void *user);

typedef struct Cascade {
    int from, to;     /* the swap, or NO_SLOT */
    Opening *opening; /* of the first pass; may be NULL */
    const void *user;
    bool fires_all; /* every pass fires each special that it finds, until there are none */
    bool spreads;
} Cascade;

ALWAYS_INLINE void swap_tiles(Turn *turn, int from, int to)
{
    PawlBoard *board = turn->board;
    int8_t tile = board->tiles[from];
    board->tiles[from] = board->tiles[to];
    board->tiles[to] = tile;
    if (GENERAL) {
        uint8_t *hits = board->hits[PAWL_STAGE_LAYER_TILE];
        uint8_t left = hits[from];
        hits[from] = hits[to];
        hits[to] = left;
    }
    if (OBSERVED(turn)) {
        uint32_t id = board->ids[from];
        board->ids[from] = board->ids[to];
        board->ids[to] = id;
        pawl_turn_emit(turn, PAWL_TURN_SWAP, to, from);
    }
}

ALWAYS_INLINE Bitboard bare_specials(const Layers *layers)
{
    return special_cells(layers->board->tiles) & ~occupied(layers, PAWL_STAGE_LAYER_OVER);
}

ALWAYS_INLINE bool is_special_at(const Pass *pass, int slot)
{
    return GENERAL ? pawl_tile_is_special(pass->tiles[slot])
                   : pass->tiles[slot] > PAWL_TILE_LAST_REGULAR;
}

static void hit_by_matches_and_exits(Pass *pass)
{
    hit_elements(pass, pass->matched, PAWL_HIT_BY_MATCH | PAWL_HIT_BY_NEIGHBOUR,
                 beside_or_in(pass->matched));
    FOR_EACH_SLOT(slot, arrivals(&pass->layers))
    {
        hit_element(pass, PAWL_STAGE_LAYER_TILE, slot, PAWL_HIT_BY_EXIT);
    }
}

/* Clears what the pass clears, makes its specials, and returns its matched cells. */
ALWAYS_INLINE Bitboard clear_and_make(Pass *pass, Cascade *plan, const int8_t *faces,
                                      const Patterns *patterns)
{
    int specials =
        pass->to != NO_SLOT ? is_special_at(pass, pass->from) + is_special_at(pass, pass->to) : 0;
    if (specials == 2) {
        fire_combination(pass);
        fire_armed(pass);
        return no_cells();
    }
    int8_t before[SLOTS];
    if (OBSERVED(pass->turn)) {
        memcpy(before, faces, sizeof before);
    }
    if (GENERAL) {
        pass->held = held_cells(pass);
    }
    Matches matches;
    find_matches(pass, patterns, &matches);
    Bitboard matched = matches.cells & ~pass->spawns;
    if (GENERAL) {
        pass->matched = matches.cells;
    }
    if (specials) {
        int slot = is_special_at(pass, pass->to) ? pass->to : pass->from;
        fire_single(pass, slot, pass->from + pass->to - slot);
    } else if (GENERAL && plan->opening) {
        plan->opening(pass, plan->user);
        plan->opening = NULL;
    } else if (GENERAL && plan->fires_all) {
        arm(pass, bare_specials(&pass->layers));
    }
    fire_armed(pass);
    if (GENERAL && any(pass->held & matched)) {
        pass->held = held_cells(pass); /* an effect may have freed a tile */
    }
    if (OBSERVED(pass->turn)) {
        clear_matches_in_turn(pass, before, patterns, matches.squares);
    } else {
        collect(pass, matched & ~pass->emptied & ~(GENERAL ? pass->held : no_cells()));
    }
    if (HAS_ELEMENTS(pass->turn->stage)) {
        hit_by_matches_and_exits(pass);
    }
    make_specials(pass, &matches);
    return matched;
}

ALWAYS_INLINE void run_pass(Pass *pass, Cascade *plan, const int8_t *faces,
                            const Patterns *patterns, bool refills)
{
    pass->turn->pass++;
    pass->spawns = pass->emptied = no_cells();
    if (GENERAL) {
        pass->matched = pass->armed = pass->fired = no_cells();
        pass->queue->head = pass->queue->tail = 0;
    }
    if (OBSERVED(pass->turn)) {
        pawl_turn_emit_phase(pass->turn, PAWL_TURN_PASS);
    }
    Bitboard matched = clear_and_make(pass, plan, faces, patterns);
    if (any(pass->blockers)) {
        break_blockers(pass, pass->blockers & beside_or_in(matched), PAWL_CLEAR_MATCH);
    }
    fall_and_refill(pass, refills);
    pass->from = pass->to = NO_SLOT;
}

/* Runs passes until the board is at rest or the turn has had `limit`. Returns whether it is
 * settled.
 */
static bool run_passes(Turn *turn, Cascade *plan, int limit, bool refills, MoveList *moves)
{
    PawlBoard *board = turn->board;
    const Stage *stage = turn->stage;
    Queue queue;
    Pass pass;
    pass.turn = turn;
    pass.tiles = board->tiles;
    pass.from = plan->from;
    pass.to = plan->to;
    pass.blockers = stage->has_blockers ? cells_equal(board->tiles, PAWL_TILE_BLOCKER) : no_cells();
    read_layers(&pass.layers, board, stage);
    pass.fired = no_cells();
    if (GENERAL) {
        pass.queue = &queue;
    }
    Faces room;
    const int8_t *faces = faces_of(&pass.layers, &room);
    Patterns patterns = find_patterns(faces);
    do {
        run_pass(&pass, plan, faces, &patterns, refills);
        faces = faces_of(&pass.layers, &room);
        patterns = find_patterns(faces);
    } while ((!is_settled(&patterns) || any(arrivals(&pass.layers)) ||
              (GENERAL && plan->fires_all && any(bare_specials(&pass.layers)))) &&
             turn->pass < limit);
    turn->blockers_remain = any(pass.blockers);
    if (moves && plan->spreads && spread(turn, &pass.layers)) {
        faces = faces_of(&pass.layers, &room);
        patterns = find_patterns(faces);
    }
    if (moves) {
        list_moves(&pass.layers, faces, &patterns, moves);
    }
    return is_settled(&patterns);
}

static void fire_tapped(Pass *pass, const void *slot)
{
    fire_single(pass, *(const int *)slot, *(const int *)slot);
}

static bool cascade(Turn *turn, int from, int to, MoveList *moves)
{
    Cascade plan = {.from = from, .to = to, .spreads = true};
    turn->pass = 0;
    if (GENERAL) {
        turn->damaged = 0;
    }
    if (GENERAL && from == to) {
        plan = (Cascade){NO_SLOT, NO_SLOT, .opening = fire_tapped, .user = &from, .spreads = true};
        if (turn->observer) {
            pawl_turn_emit(turn, PAWL_TURN_TAP, from, from);
        }
    } else {
        swap_tiles(turn, from, to);
    }
    return run_passes(turn, &plan, turn->board->max_passes, moves != NULL, moves);
}
