/* What Dragon Flies and Sticky Rice Bombs aim at. */

static int pick_slot(Turn *turn, Bitboard choices, int fallback)
{
    if (!any(choices)) {
        return fallback;
    }
    SlotIterator slots = iterate_slots(choices);
    ptrdiff_t slot = fallback;
    for (int left = pawl_turn_pick(turn, count_of(choices)); left >= 0; left--) {
        next_slot(&slots, &slot);
    }
    return (int)slot;
}

/* 0 if there is no regular. */
static int pick_type(const Pass *pass, Bitboard regulars)
{
    bool present[PAWL_TILE_LAST_REGULAR + 1] = {false};
    FOR_EACH_SLOT(slot, regulars)
    {
        present[pass->tiles[slot]] = true;
    }
    int types[PAWL_TILE_LAST_REGULAR];
    int count = 0;
    for (int type = 1; type <= PAWL_TILE_LAST_REGULAR; type++) {
        if (present[type]) {
            types[count++] = type;
        }
    }
    return count ? types[pawl_turn_pick(pass->turn, count)] : 0;
}

/* The type with the most tiles that are not going already, and the lowest of equals. 0 if there is
 * none. */
static int commonest_type(const Pass *pass)
{
    uint16_t counts[PAWL_TILE_LAST_REGULAR + 1] = {0};
    int best = 0;
    FOR_EACH_SLOT(slot, regular_cells(pass->tiles) & ~pass->matched)
    {
        int type = (int)pass->tiles[slot];
        counts[type]++;
        if (counts[type] > counts[best] || (counts[type] == counts[best] && type < best)) {
            best = type;
        }
    }
    return best;
}

/* The blockers, and the cells whose uppermost element an effect damages. */
static Bitboard vulnerable_cells(const Pass *pass)
{
    const Stage *stage = pass->turn->stage;
    Bitboard cells = pass->blockers;
    Bitboard shielded = pass->blockers;
    for (int layer = PAWL_STAGE_LAYER_OVER; layer >= PAWL_STAGE_LAYER_UNDER; layer--) {
        ElementSet set = stage->traits.in_layer[layer] & stage->traits.hit_by_effects;
        cells |= cells_of_elements(&pass->layers, set) & ~shielded;
        shielded |= occupied(&pass->layers, (PawlStageLayer)layer);
    }
    return cells;
}

/* Of `regulars`, those of the type that the objectives are shortest of. */
static Bitboard most_needed_regulars(const Pass *pass, Bitboard regulars)
{
    const Stage *stage = pass->turn->stage;
    Bitboard best = no_cells();
    int64_t most = 0;
    for (int i = 0; i < stage->goal_count; i++) {
        TypeGoal goal = stage->goals[i];
        int64_t needed = (int64_t)goal.target - pass->turn->board->collected[goal.tile];
        Bitboard cells = regulars & cells_equal(pass->tiles, (int8_t)goal.tile);
        if (needed > most && any(cells)) {
            most = needed;
            best = cells;
        }
    }
    return best;
}

/* Of `open`, the cells where a hit does most for the stage. Empty if none does anything for it. */
static Bitboard needed_cells(const Pass *pass, Bitboard open)
{
    const PawlBoard *board = pass->turn->board;
    const Stage *stage = pass->turn->stage;
    Bitboard regulars = open & bare_regulars(&pass->layers);
    Bitboard obstacles =
        HAS_RULE(pass->turn, effects_hit_obstacles) ? open & vulnerable_cells(pass) : no_cells();
    ElementSet wanted = pawl_turn_wanted_elements(board, stage);
    Bitboard cells = obstacles & (cells_of_elements(&pass->layers, wanted) | pass->blockers);
    if (!any(cells)) {
        Bitboard ingredients = cells_of_elements(&pass->layers, wanted & stage->traits.delivered);
        cells = (regulars | obstacles) & shifted(ingredients, UP);
    }
    if (!any(cells)) {
        cells = most_needed_regulars(pass, regulars);
    }
    return any(cells) ? cells : obstacles;
}

/* Where the Dragon Fly at `slot` goes: to `slot` itself if there is nowhere. `partner` is the cell
 * that it was swapped with, or `slot`. */
static int flight_target(const Pass *pass, int slot, int partner)
{
    Bitboard open = ~only(slot) & ~only(partner);
    Bitboard targets = no_cells();
    if (HAS_RULE(pass->turn, smart_dragon_fly)) {
        open &= ~pass->matched & ~pass->armed & ~pass->fired;
        targets = needed_cells(pass, open);
    }
    if (!any(targets)) {
        Bitboard others = open & bare_regulars(&pass->layers);
        Bitboard alike = others & cells_equal(pass->tiles, pass->tiles[partner]);
        targets = partner != slot && any(alike) ? alike : others;
    }
    return any(targets) ? first_of(targets) : slot;
}
