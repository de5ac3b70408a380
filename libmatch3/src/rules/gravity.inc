/* Falling and refilling, in rounds. A round drops the tiles of each lane that has a gap, fills the
 * lanes from the top, and lets tiles slide diagonally into the gaps that are left. New tiles stop
 * at a portal, and pass through it in the next round. stage/flow.c says why the rounds end. */

typedef struct Gravity {
    Turn *turn;
    int8_t *tiles;
    const Flow *flow;
    Bitboard pinned;  /* cells that nothing leaves or enters */
    Bitboard stirred; /* cells of the lanes that need another round */
    Draws draws;
} Gravity;

ALWAYS_INLINE void move_tile(PawlBoard *board, size_t from, size_t to)
{
    int8_t tile = board->tiles[from];
    board->tiles[to] = tile;
    board->tiles[from] = TILE_EMPTY;
    if (!LIKELY(tile < PAWL_TILE_FIRST_ELEMENT)) {
        uint8_t *hits = board->hits[PAWL_STAGE_LAYER_TILE];
        hits[to] = hits[from];
        hits[from] = 0;
    }
}

static void move_observed(Turn *turn, PawlTurnEventKind kind, int from, int to)
{
    if (from != to) {
        move_tile(turn->board, from, to);
        turn->board->ids[to] = turn->board->ids[from];
        turn->board->ids[from] = 0;
        pawl_turn_emit(turn, kind, to, from);
    }
}

/* A fall is told in parts, one for each portal and each stretch between them. */
static void fall_observed(Turn *turn, const uint8_t *from, const uint8_t *to)
{
    for (const uint8_t *next = from + 1; next <= to; next++) {
        if (slot_set_has(&turn->stage->flow.far_ends, *next)) {
            move_observed(turn, PAWL_TURN_FALL, *from, next[-1]);
            move_observed(turn, PAWL_TURN_PORTAL, next[-1], *next);
            from = next;
        }
    }
    move_observed(turn, PAWL_TURN_FALL, *from, *to);
}

/* `observed` is a constant, so that a bot's loop does not test for it. */
ALWAYS_INLINE void settle_lane(const Gravity *gravity, const Lane *lane, bool observed)
{
    PawlBoard *board = gravity->turn->board;
    Bitboard pinned = gravity->pinned;
    const uint8_t *top = &gravity->flow->slots[lane->first];
    const uint8_t *at = &gravity->flow->slots[lane->end];
    while (at > top) {
        if (board->tiles[*--at] != TILE_EMPTY || has(pinned, *at)) {
            continue;
        }
        for (const uint8_t *gap = at; at > top && !has(pinned, *--at);) {
            if (board->tiles[*at] == TILE_EMPTY) {
                continue;
            }
            if (observed) {
                fall_observed(gravity->turn, at, gap--);
            } else {
                move_tile(board, *at, *gap--);
            }
        }
    }
}

/* Puts the spawner's element in the slot, if one is due. */
static bool drop_element(Turn *turn, const PawlStageSpawner *spawner, int slot)
{
    PawlBoard *board = turn->board;
    uint32_t *dropped = &board->dropped[spawner - turn->stage->content.spawners];
    if (*dropped >= spawner->total || (uint64_t)*dropped * spawner->every > board->turns ||
        board->outcome != PAWL_BOARD_PLAYING ||
        pawl_turn_count_element(board, turn->stage, spawner->element) >= spawner->at_once) {
        return false;
    }
    ++*dropped;
    const PawlStageElement *element = element_of(turn->stage, spawner->element);
    put_element(turn, element, slot);
    if (turn->observer) {
        describe_element(pawl_turn_emit(turn, PAWL_TURN_REFILL, slot, slot), board, element, slot);
    }
    return true;
}

/* Fills the gap that starts at `at`, as far as a portal. */
ALWAYS_INLINE void fill_gap(Gravity *gravity, const Lane *lane, const uint8_t *at, bool observed)
{
    const uint8_t *end = &gravity->flow->slots[lane->end];
    Bitboard far_ends = from_words(gravity->flow->far_ends.words);
    Bitboard stops = gravity->pinned | far_ends;
    int8_t *tiles = gravity->tiles;
    Draws draws = {lane->draws, gravity->draws.bits};
    do {
        if (observed) {
            pawl_turn_refill(gravity->turn, *at, draw_tile(&draws));
        } else {
            tiles[*at] = draw_tile(&draws);
        }
    } while (++at < end && tiles[*at] == TILE_EMPTY && !has(stops, *at));
    gravity->draws.bits = draws.bits;
    if (at < end && tiles[*at] == TILE_EMPTY && has(far_ends & ~gravity->pinned, *at)) {
        gravity->stirred |= only(*at);
    }
}

/* Tiles enter at the top of a lane and, where they cannot slide, also beneath each pinned cell. */
ALWAYS_INLINE void refill_lane(Gravity *gravity, const Lane *lane, bool observed)
{
    const uint8_t *at = &gravity->flow->slots[lane->first];
    const uint8_t *end = &gravity->flow->slots[lane->end];
    Bitboard pinned = gravity->pinned;
    if (gravity->tiles[*at] == TILE_EMPTY && !has(pinned, *at)) {
        if (lane->dropper && drop_element(gravity->turn, lane->dropper, *at)) {
            gravity->stirred |= only(*at);
        } else if (lane->draws) {
            fill_gap(gravity, lane, at, observed);
        }
    }
    if (gravity->turn->stage->content.diagonal_falls || !lane->draws ||
        !any(pinned & from_words(lane->cells.words))) {
        return;
    }
    for (at++; at < end; at++) {
        if (gravity->tiles[*at] == TILE_EMPTY && has(pinned, at[-1]) && !has(pinned, *at)) {
            fill_gap(gravity, lane, at, observed);
        }
    }
}

/* Each gap takes the tile above it on the left or, failing that, on the right. */
static void slide(Gravity *gravity)
{
    Bitboard gaps = cells_equal(gravity->tiles, TILE_EMPTY) & ~gravity->pinned;
    if (!any(gaps)) {
        return;
    }
    Bitboard loose = cells_above(gravity->tiles, TILE_EMPTY) & ~gravity->pinned;
    const SlotSet *allowed[] = {&gravity->flow->from_left, &gravity->flow->from_right};
    UNROLLED
    for (int side = 0; side < 2; side++) {
        int offset = UP + (side ? RIGHT : LEFT);
        Bitboard filled = gaps & from_words(allowed[side]->words) & shifted(loose, offset);
        FOR_EACH_SLOT(slot, filled)
        {
            if (gravity->turn->observer) {
                move_observed(gravity->turn, PAWL_TURN_SLIDE, slot + offset, slot);
            } else {
                move_tile(gravity->turn->board, slot + offset, slot);
            }
        }
        gaps &= ~filled;
        loose &= ~shifted(filled, -offset);
        gravity->stirred |= filled | shifted(filled, -offset);
    }
}

/* Lanes do not affect each other's falls, so only an observer needs them before any refill. */
ALWAYS_INLINE void run_round(Gravity *gravity, Bitboard due, bool refills, bool observed)
{
    const Lane *first = gravity->flow->lanes;
    const Lane *end = first + gravity->flow->lane_count;
    for (const Lane *lane = first; lane < end; lane++) {
        if (any(due & from_words(lane->cells.words))) {
            settle_lane(gravity, lane, observed);
            if (refills && !observed) {
                refill_lane(gravity, lane, false);
            }
        }
    }
    for (const Lane *lane = first; refills && observed && lane < end; lane++) {
        if (any(due & from_words(lane->cells.words))) {
            refill_lane(gravity, lane, true);
        }
    }
}

static void fall_and_refill(const Pass *pass, bool refills)
{
    Turn *turn = pass->turn;
    const Stage *stage = turn->stage;
    Gravity gravity = {
        .turn = turn,
        .tiles = pass->tiles,
        .flow = &stage->flow,
        .pinned = pass->blockers | cells_of_elements(turn->board, stage, stage->traits.pinning),
        .stirred = cells_equal(pass->tiles, TILE_EMPTY),
        .draws = start_draws(stage, turn->board),
    };
    while (any(gravity.stirred)) {
        Bitboard due = gravity.stirred;
        gravity.stirred = no_cells();
        if (turn->observer) {
            run_round(&gravity, due, refills, true);
        } else {
            run_round(&gravity, due, refills, false);
        }
        if (refills && stage->content.diagonal_falls && !any(gravity.stirred)) {
            slide(&gravity);
        }
    }
}
