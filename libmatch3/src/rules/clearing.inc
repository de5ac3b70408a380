/* Clearing tiles, damaging elements and breaking blockers within one pass. */

/* Specials that are due to fire, in order. A slot enters at most once in a pass. */
typedef struct Queue {
    int head, tail;
    uint8_t slots[SLOTS];
} Queue;

typedef struct Pass {
    Turn *turn;
    int8_t *tiles;
    int from, to;    /* the swap; NO_SLOT after the first pass, and where there is none */
    Bitboard spawns; /* cells that become specials, which nothing in this pass can clear */
    Bitboard emptied;
    Bitboard blockers; /* that remain */
    Layers layers;
    /* Only the general rules set the rest. */
    Bitboard matched;
    Bitboard held;  /* cells whose element takes a match in place of a tile */
    Bitboard armed; /* the specials in `queue`, which other effects leave alone */
    Bitboard fired; /* those that have had their turn, and go like any tile */
    Queue *queue;
} Pass;

ALWAYS_INLINE Bitboard held_cells(const Pass *pass)
{
    return occupied(&pass->layers, PAWL_STAGE_LAYER_TILE) |
           occupied(&pass->layers, PAWL_STAGE_LAYER_OVER);
}

/* For turns with no observer. `cells` must all hold regulars that are still there. */
ALWAYS_INLINE void collect(Pass *pass, Bitboard cells)
{
    uint32_t *collected = pass->turn->board->collected;
    int8_t *tiles = pass->tiles;
    uint64_t count = 0;
    FOR_EACH_SLOT(slot, cells)
    {
        collected[tiles[slot]]++;
        tiles[slot] = TILE_EMPTY;
        count++;
    }
    pass->emptied |= cells;
    if (GENERAL) {
        earn(pass->turn, count * tile_points(pass->turn));
    }
}

static void clear_observed(Pass *pass, int slot)
{
    Turn *turn = pass->turn;
    PawlTurnEvent *event = pawl_turn_emit_caused(turn, PAWL_TURN_CLEAR, slot);
    if (pawl_tile_is_regular(event->tile)) {
        turn->board->collected[event->tile]++;
        event->points = earn(turn, tile_points(turn));
    }
    pass->tiles[slot] = TILE_EMPTY;
    turn->board->ids[slot] = 0;
}

/* Clears whatever tiles `area` still holds. It must have no element in the tile layer. */
static void clear_area(Pass *pass, Bitboard area)
{
    area &= cells_above(pass->tiles, TILE_EMPTY) & ~pass->spawns;
    pass->emptied |= area;
    if (OBSERVED(pass->turn)) {
        FOR_EACH_SLOT(slot, area)
        {
            clear_observed(pass, slot);
        }
        return;
    }
    Bitboard specials = area & cells_above(pass->tiles, PAWL_TILE_LAST_REGULAR);
    FOR_EACH_SLOT(slot, specials)
    {
        pass->tiles[slot] = TILE_EMPTY;
    }
    collect(pass, area & ~specials);
}

/* A `cause` of none stands for the effect that is running. */
static PawlTurnEvent *emit_hit(Turn *turn, PawlTurnEventKind kind, int slot, PawlClearCause cause)
{
    if (cause == PAWL_CLEAR_NONE) {
        return pawl_turn_emit_caused(turn, kind, slot);
    }
    PawlTurnEvent *event = pawl_turn_emit(turn, kind, slot, slot);
    event->cause = kind == PAWL_TURN_BREAK ? PAWL_CLEAR_NONE : cause;
    return event;
}

static void break_blockers(Pass *pass, Bitboard broken, PawlClearCause cause)
{
    FOR_EACH_SLOT(slot, broken)
    {
        uint32_t points = GENERAL ? earn(pass->turn, BLOCKER_POINTS) : 0;
        if (OBSERVED(pass->turn)) {
            emit_hit(pass->turn, PAWL_TURN_BREAK, slot, cause)->points = points;
        }
        pass->tiles[slot] = TILE_EMPTY;
    }
    pass->emptied |= broken;
    pass->blockers &= ~broken;
}

/* Hits the element in one layer of the slot, if `how` has a PAWL_HIT_BY_ flag that damages it. */
ALWAYS_INLINE void hit_element(Pass *pass, PawlStageLayer layer, int slot, unsigned how)
{
    Turn *turn = pass->turn;
    PawlBoard *board = turn->board;
    const PawlStageElement *element = element_of(turn->stage, layer_of(board, layer)[slot]);
    if (!(element->damaged_by & how)) {
        return;
    }
    uint8_t *hits = &board->hits[layer][slot];
    *hits = how == PAWL_HIT_BY_EXIT ? 0 : *hits - 1;
    turn->damaged |= element_bit(element->id);
    uint32_t points = earn(turn, element->points);
    if (turn->observer) {
        PawlClearCause cause = how == PAWL_HIT_BY_EFFECT ? PAWL_CLEAR_NONE
                               : how == PAWL_HIT_BY_EXIT ? PAWL_CLEAR_EXIT
                                                         : PAWL_CLEAR_MATCH;
        PawlTurnEvent *event = emit_hit(turn, PAWL_TURN_DAMAGE, slot, cause);
        describe_element(event, board, element, slot);
        event->points = points;
    }
    if (*hits) {
        return;
    }
    remove_element(board, &pass->layers, layer, slot);
    board->removed[element->id - PAWL_TILE_FIRST_ELEMENT]++;
    if (layer == PAWL_STAGE_LAYER_TILE) {
        pass->emptied |= only(slot);
        board->ids[slot] = 0;
    }
}

/* Hits the uppermost element of each of `cells` with `how`, and that of each further cell of
 * `beside` as a neighbour. A blocker shields what is under it. */
static void hit_elements(Pass *pass, Bitboard cells, unsigned how, Bitboard beside)
{
    const Traits *traits = &pass->turn->stage->traits;
    Bitboard reached = (cells | beside) & ~pass->blockers;
    if (!any(reached & (held_cells(pass) | occupied(&pass->layers, PAWL_STAGE_LAYER_UNDER)))) {
        return;
    }
    UNROLLED
    for (int layer = PAWL_STAGE_LAYER_OVER; layer >= PAWL_STAGE_LAYER_UNDER; layer--) {
        Bitboard here = reached & occupied(&pass->layers, (PawlStageLayer)layer);
        reached &= ~here;
        FOR_EACH_SLOT(slot,
                      traits->in_layer[layer] & traits->hit_by_neighbours ? here : here & cells)
        {
            hit_element(pass, (PawlStageLayer)layer, slot,
                        has(cells, slot) ? how : PAWL_HIT_BY_NEIGHBOUR);
        }
    }
}

/* Queues the specials, in reading order. */
static void arm(Pass *pass, Bitboard specials)
{
    pass->armed |= specials;
    FOR_EACH_SLOT(slot, specials)
    {
        pass->queue->slots[pass->queue->tail++] = (uint8_t)slot;
    }
}

/* All that an effect does to the cells that it reaches. */
static void strike(Pass *pass, Bitboard area, bool hits_obstacles)
{
    if (!GENERAL) {
        clear_area(pass, area);
        return;
    }
    Turn *turn = pass->turn;
    area &= ~pass->spawns & ~pass->armed;
    Bitboard exposed = area & ~(held_cells(pass) & ~pass->fired);
    if (HAS_RULE(turn, chain_reactions)) {
        Bitboard caught = exposed & special_cells(pass->tiles) & ~pass->fired;
        FOR_EACH_SLOT(slot, turn->observer ? caught : no_cells())
        {
            pawl_turn_emit_caused(turn, PAWL_TURN_CATCH, slot);
        }
        arm(pass, caught);
        area &= ~caught;
    }
    clear_area(pass, exposed & area);
    if (hits_obstacles && HAS_ELEMENTS(turn->stage)) {
        hit_elements(pass, area, PAWL_HIT_BY_EFFECT, no_cells());
    }
    if (hits_obstacles && any(area & pass->blockers)) {
        break_blockers(pass, area & pass->blockers, PAWL_CLEAR_NONE);
    }
}
