/* What one special does. An effect is planned on the board as it stands, and then run. */

typedef struct Effect {
    PawlClearCause cause;
    int slot; /* where it fires */
    Bitboard area;
    int target, type;
    int reach; /* beyond the usual */
} Effect;

/* The tile behind an effect, for the events of one that runs after the tile is gone. */
typedef struct Source {
    int tile;
    uint32_t id;
} Source;

static Source source_at(const Pass *pass, int slot)
{
    return (Source){pass->tiles[slot], OBSERVED(pass->turn) ? pass->turn->board->ids[slot] : 0};
}

/* The effect of a popper or a Firecracker. */
static Effect area_effect(int special, int slot)
{
    if (special == PAWL_TILE_ROW_POPPER) {
        return (Effect){PAWL_CLEAR_ROW, slot, row_of(slot), slot};
    }
    if (special == PAWL_TILE_COLUMN_POPPER) {
        return (Effect){PAWL_CLEAR_COLUMN, slot, column_of(slot), slot};
    }
    return (Effect){PAWL_CLEAR_BLAST, slot, dilated_down(dilated_across(only(slot))), slot};
}

/* A `type` of 0 takes nothing. */
static Effect type_effect(const int8_t *tiles, int slot, int type)
{
    Bitboard area = type ? cells_equal(tiles, (int8_t)type) : no_cells();
    return (Effect){PAWL_CLEAR_TYPE, slot, area, slot, type};
}

/* A Dragon Fly with no target gets its own slot as the target. */
static Effect flight_effect(int slot, int target)
{
    return (Effect){PAWL_CLEAR_FLIGHT, slot, only(slot) | only(target), target};
}

/* `partner` is the cell that the special was swapped with, or else `slot`. */
static Effect plan_single(const Pass *pass, int special, int slot, int partner)
{
    Effect effect;
    if (special == PAWL_TILE_STICKY_RICE) {
        bool typed = !GENERAL || pawl_tile_is_regular(pass->tiles[partner]);
        effect =
            type_effect(pass->tiles, slot, typed ? pass->tiles[partner] : commonest_type(pass));
    } else if (special == PAWL_TILE_DRAGON_FLY) {
        effect = flight_effect(slot, flight_target(pass, slot, partner));
        effect.area |= only(partner);
    } else {
        effect = area_effect(special, slot);
    }
    effect.area |= only(slot);
    return effect;
}

static void announce_effect(Pass *pass, const Effect *effect, Source source, int step)
{
    Turn *turn = pass->turn;
    bool swapped = effect->slot == pass->from || effect->slot == pass->to;
    int partner = swapped ? pass->from + pass->to - effect->slot : effect->slot;
    PawlTurnEvent *event = pawl_turn_emit(turn, PAWL_TURN_EFFECT, effect->slot, partner);
    event->cause = effect->cause;
    event->tile = source.tile;
    event->id = source.id;
    event->type = effect->type;
    event->target = cell_of(turn->stage, effect->target);
    event->step = step;
    event->count = (uint32_t)effect->reach;
    turn->observer->cause = *event;
}

static void run_effect(Pass *pass, const Effect *effect, Source source, int step)
{
    if (OBSERVED(pass->turn)) {
        announce_effect(pass, effect, source, step);
    }
    strike(pass, effect->area,
           HAS_RULE(pass->turn, effects_hit_obstacles) || effect->cause == PAWL_CLEAR_HIT);
}

static void fire_single(Pass *pass, int slot, int partner)
{
    pass->fired |= only(slot);
    Effect effect = plan_single(pass, pass->tiles[slot], slot, partner);
    run_effect(pass, &effect, source_at(pass, slot), 0);
}

/* Those that they catch join the end of the queue. */
ALWAYS_INLINE void fire_armed(Pass *pass)
{
    while (GENERAL && pass->queue->head < pass->queue->tail) {
        int slot = pass->queue->slots[pass->queue->head++];
        pass->armed &= ~only(slot);
        fire_single(pass, slot, slot);
    }
}
