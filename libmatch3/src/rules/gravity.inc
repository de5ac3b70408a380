/* Falling and refilling, in rounds. A round drops the tiles of each lane that has a gap, fills the
 * lanes from the top, and lets tiles slide diagonally into the gaps that are left. New tiles stop
 * at a portal, and pass through it in the next round. stage/flow.c says why the rounds end.
 *
 * Where a function takes `observed`, that is a constant, so that a bot's loops do not test for it.
 */

/* A bit for each of a stage's lanes. */
typedef uint32_t LaneSet;
_Static_assert(PAWL_COUNT(((Flow *)0)->lanes) <= 32, "a LaneSet has a bit for each lane");

typedef struct Gravity {
    Turn *turn;
    PawlBoard *board;
    Layers *layers;
    const Flow *flow;
    Bitboard pinned;    /* cells that nothing leaves or enters */
    uint64_t draws;     /* the bits of the pass's Draws */
    bool fills_beneath; /* tiles enter beneath pinned cells */
    bool unsettled;     /* what has entered in this round can fall further */
} Gravity;

static void carry_element(PawlBoard *board, Layers *layers, size_t from, size_t to)
{
    uint8_t *hits = board->hits[PAWL_STAGE_LAYER_TILE];
    hits[to] = hits[from];
    hits[from] = 0;
    layers->cells[PAWL_STAGE_LAYER_TILE] ^= only((int)from) | only((int)to);
}

ALWAYS_INLINE void move_tile(PawlBoard *board, Layers *layers, size_t from, size_t to)
{
    int8_t tile = board->tiles[from];
    board->tiles[to] = tile;
    board->tiles[from] = TILE_EMPTY;
    if (!LIKELY(tile < PAWL_TILE_FIRST_ELEMENT)) {
        carry_element(board, layers, from, to);
    }
}

static void move_observed(Turn *turn, Layers *layers, PawlTurnEventKind kind, int from, int to)
{
    if (from != to) {
        move_tile(turn->board, layers, from, to);
        turn->board->ids[to] = turn->board->ids[from];
        turn->board->ids[from] = 0;
        pawl_turn_emit(turn, kind, to, from);
    }
}

/* A fall is told in parts, one for each portal and each stretch between them. */
static void fall_observed(Turn *turn, Layers *layers, int from, int to)
{
    const Flow *flow = &turn->stage->flow;
    for (int slot = from; slot != to; slot = flow->down[slot]) {
        if (slot_set_has(&flow->far_ends, flow->down[slot])) {
            move_observed(turn, layers, PAWL_TURN_FALL, from, slot);
            from = flow->down[slot];
            move_observed(turn, layers, PAWL_TURN_PORTAL, slot, from);
        }
    }
    move_observed(turn, layers, PAWL_TURN_FALL, from, to);
}

/* `slot` may be OFF_BOARD. */
ALWAYS_INLINE bool is_gap(const Gravity *gravity, size_t slot)
{
    return gravity->board->tiles[slot] == TILE_EMPTY &&
           (LIKELY(!gravity->board->over[slot]) || !has(gravity->pinned, slot));
}

ALWAYS_INLINE Bitboard find_gaps(const Gravity *gravity)
{
    return cells_equal(gravity->board->tiles, TILE_EMPTY) & ~gravity->pinned;
}

/* Drops all that is above the gaps from `head` down to `gap`, as far up as a pinned cell. */
ALWAYS_INLINE void close_gaps(const Gravity *gravity, size_t head, size_t gap, bool observed)
{
    PawlBoard *board = gravity->board;
    const uint16_t *up = gravity->flow->up;
    for (size_t from = up[head];; from = up[from]) {
        int8_t tile = board->tiles[from];
        if (!LIKELY(tile > TILE_EMPTY && tile < PAWL_TILE_FIRST_ELEMENT && !board->over[from])) {
            if (tile < TILE_EMPTY || has(gravity->pinned, from)) {
                return;
            }
            if (tile == TILE_EMPTY) {
                continue;
            }
        }
        if (observed) {
            fall_observed(gravity->turn, gravity->layers, (int)from, (int)gap);
        } else {
            move_tile(board, gravity->layers, from, gap);
        }
        gap = up[gap];
    }
}

/* Events tell of the lanes in order, each from its foot. */
static void drop_observed(const Gravity *gravity, LaneSet lanes)
{
    for (; lanes; lanes &= lanes - 1) {
        const Lane *lane = &gravity->flow->lanes[__builtin_ctz(lanes)];
        for (int place = lane->end - 1; place > lane->first; place--) {
            size_t slot = gravity->flow->slots[place];
            if (is_gap(gravity, slot)) {
                close_gaps(gravity, slot, slot, true);
            }
        }
    }
}

/* Lets every tile fall. Returns the lanes that may have room for new ones. */
ALWAYS_INLINE LaneSet drop_tiles(const Gravity *gravity, Bitboard gaps, bool observed)
{
    const Flow *flow = gravity->flow;
    /* The top of each run of gaps, but for those that only a slide can fill. */
    Bitboard barren = gravity->turn->stage->content.diagonal_falls ? gaps | gravity->pinned : gaps;
    Bitboard heads = gaps & (from_words(flow->breaks.words) | ~shifted(barren, UP));
    LaneSet lanes = 0;
    FOR_EACH_SLOT(head, heads)
    {
        lanes |= (LaneSet)1 << flow->lane_of[head];
        if (!observed && gravity->board->tiles[head] == TILE_EMPTY) {
            size_t foot = head;
            while (is_gap(gravity, flow->down[foot])) {
                foot = flow->down[foot];
            }
            close_gaps(gravity, head, foot, false);
        }
    }
    if (observed) {
        Gravity copy = *gravity;
        drop_observed(&copy, lanes);
    }
    return lanes;
}

ALWAYS_INLINE bool is_due(const Turn *turn, const PawlStageSpawner *spawner, uint32_t dropped)
{
    const PawlBoard *board = turn->board;
    return dropped < spawner->total && (uint64_t)dropped * spawner->every <= board->turns &&
           board->outcome == PAWL_BOARD_PLAYING &&
           pawl_turn_count_element(board, turn->stage, spawner->element) < spawner->at_once;
}

/* Puts the spawner's element in the slot, if one is due. */
static bool drop_element(Turn *turn, Layers *layers, const PawlStageSpawner *spawner, int slot)
{
    PawlBoard *board = turn->board;
    uint32_t *dropped = &board->dropped[spawner - turn->stage->content.spawners];
    if (!is_due(turn, spawner, *dropped)) {
        return false;
    }
    ++*dropped;
    const PawlStageElement *element = element_of(turn->stage, spawner->element);
    put_element(turn, layers, element, slot);
    if (turn->observer) {
        describe_element(pawl_turn_emit(turn, PAWL_TURN_REFILL, slot, slot), board, element, slot);
    }
    return true;
}

/* Fills the gap that starts at `slot`, as far as a portal. */
ALWAYS_INLINE void fill_gap(Gravity *gravity, const Lane *lane, size_t slot, bool observed)
{
    Draws draws = {lane->draws, gravity->draws};
    for (;;) {
        if (observed) {
            pawl_turn_refill(gravity->turn, (int)slot, draw_tile(&draws));
        } else {
            gravity->board->tiles[slot] = draw_tile(&draws);
        }
        slot = gravity->flow->down[slot];
        if (!is_gap(gravity, slot)) {
            break;
        }
        if (lane->has_portal && slot_set_has(&gravity->flow->far_ends, slot)) {
            gravity->unsettled = true;
            break;
        }
    }
    gravity->draws = draws.bits;
}

/* Tiles enter at the top of a lane and, where they cannot slide, also beneath each pinned cell. */
ALWAYS_INLINE void refill_lane(Gravity *gravity, const Lane *lane, bool observed)
{
    const uint8_t *at = &gravity->flow->slots[lane->first];
    if (is_gap(gravity, *at)) {
        if (lane->dropper && drop_element(gravity->turn, gravity->layers, lane->dropper, *at)) {
            gravity->unsettled = true;
        } else if (lane->draws) {
            fill_gap(gravity, lane, *at, observed);
        }
    }
    if (!gravity->fills_beneath || !any(gravity->pinned & from_words(lane->cells.words)) ||
        !lane->draws) {
        return;
    }
    for (const uint8_t *end = &gravity->flow->slots[lane->end]; ++at < end;) {
        if (is_gap(gravity, *at) && has(gravity->pinned, at[-1])) {
            fill_gap(gravity, lane, *at, observed);
        }
    }
}

/* Each gap takes the tile above it on the left or, failing that, on the right. Returns the gaps
 * that there are then, or none if nothing slid. */
ALWAYS_INLINE Bitboard slide(const Gravity *gravity, Bitboard gaps, bool observed)
{
    Bitboard loose = ~(gaps | gravity->pinned);
    Bitboard vacated = no_cells();
    const SlotSet *allowed[] = {&gravity->flow->from_left, &gravity->flow->from_right};
    UNROLLED
    for (int side = 0; side < 2; side++) {
        int offset = UP + (side ? RIGHT : LEFT);
        Bitboard filled =
            gaps & from_words(allowed[side]->words) & shifted(loose & ~vacated, offset);
        FOR_EACH_SLOT(slot, filled)
        {
            if (observed) {
                move_observed(gravity->turn, gravity->layers, PAWL_TURN_SLIDE, slot + offset, slot);
            } else {
                move_tile(gravity->board, gravity->layers, slot + offset, slot);
            }
        }
        gaps &= ~filled;
        vacated |= shifted(filled, -offset);
    }
    return any(vacated) ? gaps | vacated : no_cells();
}

ALWAYS_INLINE void run_rounds(Pass *pass, bool refills, bool observed)
{
    Turn *turn = pass->turn;
    bool slides = turn->stage->content.diagonal_falls;
    Gravity gravity = {
        .turn = turn,
        .board = turn->board,
        .layers = &pass->layers,
        .flow = &turn->stage->flow,
        .pinned = pass->blockers | pass->layers.pinning,
        .draws = start_draws(turn->stage, turn->board).bits,
    };
    gravity.fills_beneath = !slides && any(gravity.pinned);
    for (Bitboard gaps = find_gaps(&gravity); any(gaps);) {
        LaneSet lanes = drop_tiles(&gravity, gaps, observed);
        if (!refills) {
            return;
        }
        gravity.unsettled = false;
        for (; lanes; lanes &= lanes - 1) {
            refill_lane(&gravity, &gravity.flow->lanes[__builtin_ctz(lanes)], observed);
        }
        gaps = gravity.unsettled || slides ? find_gaps(&gravity) : no_cells();
        if (!gravity.unsettled && any(gaps)) {
            gaps = slide(&gravity, gaps, observed);
        }
    }
}

static void fall_and_refill(Pass *pass, bool refills)
{
    if (pass->turn->observer) {
        run_rounds(pass, refills, true);
    } else {
        run_rounds(pass, refills, false);
    }
}
