/* What swapped specials clear. The steps are planned on the board as the swap left it, then run. */

typedef struct Step {
    PawlClearCause cause;
    int slot; /* of the special */
    Bits area;
    int target, type;
} Step;

/* The step of a popper or a Firecracker. */
static Step area_step(const int8_t *tiles, int slot)
{
    if (tiles[slot] == PAWL_TILE_ROW_POPPER) {
        return (Step){PAWL_CLEAR_ROW, slot, row_of(slot), slot};
    }
    if (tiles[slot] == PAWL_TILE_COLUMN_POPPER) {
        return (Step){PAWL_CLEAR_COLUMN, slot, column_of(slot), slot};
    }
    return (Step){PAWL_CLEAR_BLAST, slot, heightened(widened(only(slot))), slot};
}

/* A `type` of 0 takes nothing. */
static Step type_step(const int8_t *tiles, int slot, int type)
{
    Bits area = type ? holding(tiles, (int8_t)type) : no_cells();
    return (Step){PAWL_CLEAR_TYPE, slot, area, slot, type};
}

/* With no target, the Dragon Fly is its own. */
static Step flight_step(int slot, int target)
{
    return (Step){PAWL_CLEAR_FLIGHT, slot, only(slot) | only(target), target};
}

static int pick_slot(Turn *turn, Bits choices, int fallback)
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
static int pick_type(const Pass *pass, Bits regulars)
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

static Step plan_single(const Pass *pass, Bits regulars, int special, int partner)
{
    const int8_t *tiles = pass->tiles;
    Step step;
    if (tiles[special] == PAWL_TILE_STICKY_RICE) {
        step = type_step(tiles, special, tiles[partner]);
    } else if (tiles[special] == PAWL_TILE_DRAGON_FLY) {
        Bits others = regulars & ~only(partner);
        Bits alike = others & holding(tiles, tiles[partner]);
        Bits targets = any(alike) ? alike : others;
        step = flight_step(special, any(targets) ? first_of(targets) : special);
        step.area |= only(partner);
    } else {
        step = area_step(tiles, special);
    }
    step.area |= only(special);
    return step;
}

/* Returns how many steps, leaving out the last one that every combination has. */
static int plan_combination(const Pass *pass, Bits regulars, Step steps[2])
{
    const int8_t *tiles = pass->tiles;
    int lead = pass->from;
    int other = pass->to;
    /* The lead is the special that acts first, and the one at `from` if they are alike. */
    const int8_t precedence[PAWL_SPECIAL_COUNT] = {
        1, pass->from / STRIDE == pass->to / STRIDE ? 2 : 0, 4, 3, 5};
    if (precedence[tiles[other] - PAWL_TILE_FIRST_SPECIAL] >
        precedence[tiles[lead] - PAWL_TILE_FIRST_SPECIAL]) {
        lead = pass->to;
        other = pass->from;
    }

    if (tiles[lead] == PAWL_TILE_DRAGON_FLY) {
        int target = pick_slot(pass->turn, regulars, lead);
        steps[0] = flight_step(lead, target);
        if (tiles[other] == PAWL_TILE_DRAGON_FLY) {
            steps[1] = flight_step(other, pick_slot(pass->turn, regulars & ~only(target), other));
        } else if (tiles[other] == PAWL_TILE_STICKY_RICE) {
            steps[1] = type_step(tiles, other, target == lead ? 0 : tiles[target]);
        } else {
            steps[1] = area_step(tiles, other);
        }
        return 2;
    }
    if (tiles[other] == PAWL_TILE_STICKY_RICE) {
        steps[0] = (Step){PAWL_CLEAR_REGULARS, lead, regulars, lead};
        return 1;
    }
    steps[0] = tiles[lead] == PAWL_TILE_STICKY_RICE
                   ? type_step(tiles, lead, pick_type(pass, regulars))
                   : area_step(tiles, lead);
    steps[1] = area_step(tiles, other);
    return tiles[lead] == PAWL_TILE_FIRECRACKER ? 1 : 2;
}

/* The two swapped tiles, for the events of steps that run after those are gone. */
typedef struct Swapped {
    int tile;
    uint32_t id;
} Swapped;

static Swapped swapped_tile(const Pass *pass, int slot)
{
    return (Swapped){pass->tiles[slot], pass->turn->witness ? pass->turn->board->ids[slot] : 0};
}

static void run_step(Pass *pass, const Step *step, Swapped special, int number)
{
    Turn *turn = pass->turn;
    if (turn->witness) {
        int partner = pass->from + pass->to - step->slot;
        PawlTurnEvent *event = pawl_turn_tell(turn, PAWL_TURN_EFFECT, step->slot, partner);
        event->cause = step->cause;
        event->tile = special.tile;
        event->id = special.id;
        event->type = step->type;
        event->target = cell_of(turn->stage, step->target);
        event->step = number;
        turn->witness->cause = *event;
    }
    clear_area(pass, step->area);
}

static void fire_single(Pass *pass, Bits regulars)
{
    int special = has(regulars, pass->to) ? pass->from : pass->to;
    Step step = plan_single(pass, regulars, special, pass->from + pass->to - special);
    run_step(pass, &step, swapped_tile(pass, special), 0);
}

static void fire_combination(Pass *pass, Bits regulars)
{
    Swapped at_from = swapped_tile(pass, pass->from);
    Swapped at_to = swapped_tile(pass, pass->to);
    Step steps[2];
    int count = plan_combination(pass, regulars, steps);
    for (int i = 0; i < count; i++) {
        run_step(pass, &steps[i], steps[i].slot == pass->from ? at_from : at_to, i + 1);
    }
    Bits left = (only(pass->from) | only(pass->to)) & ~pass->emptied;
    if (any(left)) {
        int slot = first_of(left);
        run_step(pass, &(Step){PAWL_CLEAR_SPENT, slot, left, slot}, swapped_tile(pass, slot),
                 count + 1);
    }
}
