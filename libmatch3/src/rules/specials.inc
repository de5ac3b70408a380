/* What swapped specials clear. Effects are planned on the board as the swap left it, then run. */

typedef struct Effect {
    PawlClearCause cause;
    int slot; /* of the special */
    Bitboard area;
    int target, type;
} Effect;

/* The effect of a popper or a Firecracker. */
static Effect area_effect(const int8_t *tiles, int slot)
{
    if (tiles[slot] == PAWL_TILE_ROW_POPPER) {
        return (Effect){PAWL_CLEAR_ROW, slot, row_of(slot), slot};
    }
    if (tiles[slot] == PAWL_TILE_COLUMN_POPPER) {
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

static int pick_slot(Turn *turn, Bitboard choices, int fallback)
{
    if (!any(choices)) {
        return fallback;
    }
    for (int skipped = pawl_turn_pick(turn, count_of(choices)); skipped > 0; skipped--) {
        choices ^= only(first_of(choices));
    }
    return first_of(choices);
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

static Effect plan_single(const Pass *pass, Bitboard regulars, int special, int partner)
{
    const int8_t *tiles = pass->tiles;
    Effect effect;
    if (tiles[special] == PAWL_TILE_STICKY_RICE) {
        effect = type_effect(tiles, special, tiles[partner]);
    } else if (tiles[special] == PAWL_TILE_DRAGON_FLY) {
        Bitboard others = regulars & ~only(partner);
        Bitboard alike = others & cells_equal(tiles, tiles[partner]);
        Bitboard targets = any(alike) ? alike : others;
        effect = flight_effect(special, any(targets) ? first_of(targets) : special);
        effect.area |= only(partner);
    } else {
        effect = area_effect(tiles, special);
    }
    effect.area |= only(special);
    return effect;
}

/* Returns how many effects, leaving out the last one that every combination has. */
static int plan_combination(const Pass *pass, Bitboard regulars, Effect effects[2])
{
    const int8_t *tiles = pass->tiles;
    int lead = pass->from;
    int other = pass->to;
    bool sideways = pass->from / STRIDE == pass->to / STRIDE;
    /* The lead is the special that acts first, and the one at `from` if they are alike. */
    const int8_t precedence[PAWL_SPECIAL_COUNT] = {
        [PAWL_TILE_ROW_POPPER - PAWL_TILE_FIRST_SPECIAL] = 1,
        [PAWL_TILE_COLUMN_POPPER - PAWL_TILE_FIRST_SPECIAL] = sideways ? 2 : 0,
        [PAWL_TILE_STICKY_RICE - PAWL_TILE_FIRST_SPECIAL] = 4,
        [PAWL_TILE_FIRECRACKER - PAWL_TILE_FIRST_SPECIAL] = 3,
        [PAWL_TILE_DRAGON_FLY - PAWL_TILE_FIRST_SPECIAL] = 5,
    };
    if (precedence[tiles[other] - PAWL_TILE_FIRST_SPECIAL] >
        precedence[tiles[lead] - PAWL_TILE_FIRST_SPECIAL]) {
        lead = pass->to;
        other = pass->from;
    }

    if (tiles[lead] == PAWL_TILE_DRAGON_FLY) {
        int target = pick_slot(pass->turn, regulars, lead);
        effects[0] = flight_effect(lead, target);
        if (tiles[other] == PAWL_TILE_DRAGON_FLY) {
            effects[1] =
                flight_effect(other, pick_slot(pass->turn, regulars & ~only(target), other));
        } else if (tiles[other] == PAWL_TILE_STICKY_RICE) {
            effects[1] = type_effect(tiles, other, target == lead ? 0 : tiles[target]);
        } else {
            effects[1] = area_effect(tiles, other);
        }
        return 2;
    }
    if (tiles[other] == PAWL_TILE_STICKY_RICE) {
        effects[0] = (Effect){PAWL_CLEAR_REGULARS, lead, regulars, lead};
        return 1;
    }
    effects[0] = tiles[lead] == PAWL_TILE_STICKY_RICE
                     ? type_effect(tiles, lead, pick_type(pass, regulars))
                     : area_effect(tiles, lead);
    effects[1] = area_effect(tiles, other);
    return tiles[lead] == PAWL_TILE_FIRECRACKER ? 1 : 2;
}

/* The two swapped tiles, for the events of effects that run after those are gone. */
typedef struct Swapped {
    int tile;
    uint32_t id;
} Swapped;

static Swapped swapped_tile(const Pass *pass, int slot)
{
    return (Swapped){pass->tiles[slot], pass->turn->observer ? pass->turn->board->ids[slot] : 0};
}

static void run_effect(Pass *pass, const Effect *effect, Swapped special, int number)
{
    Turn *turn = pass->turn;
    if (turn->observer) {
        int partner = pass->from + pass->to - effect->slot;
        PawlTurnEvent *event = pawl_turn_emit(turn, PAWL_TURN_EFFECT, effect->slot, partner);
        event->cause = effect->cause;
        event->tile = special.tile;
        event->id = special.id;
        event->type = effect->type;
        event->target = cell_of(turn->stage, effect->target);
        event->step = number;
        turn->observer->cause = *event;
    }
    clear_area(pass, effect->area);
}

static void fire_single(Pass *pass, Bitboard regulars)
{
    int special = has(regulars, pass->to) ? pass->from : pass->to;
    Effect effect = plan_single(pass, regulars, special, pass->from + pass->to - special);
    run_effect(pass, &effect, swapped_tile(pass, special), 0);
}

static void fire_combination(Pass *pass, Bitboard regulars)
{
    Swapped at_from = swapped_tile(pass, pass->from);
    Swapped at_to = swapped_tile(pass, pass->to);
    Effect effects[2];
    int count = plan_combination(pass, regulars, effects);
    for (int i = 0; i < count; i++) {
        run_effect(pass, &effects[i], effects[i].slot == pass->from ? at_from : at_to, i + 1);
    }
    Bitboard left = (only(pass->from) | only(pass->to)) & ~pass->emptied;
    if (any(left)) {
        int slot = first_of(left);
        run_effect(pass, &(Effect){PAWL_CLEAR_SPENT, slot, left, slot}, swapped_tile(pass, slot),
                   count + 1);
    }
}
