/* What two specials do when they are swapped together. */

/* The slot of the special that acts first, which is `from` if they are alike. */
static int find_lead(const Pass *pass)
{
    bool sideways = pass->from / STRIDE == pass->to / STRIDE;
    const int8_t precedence[PAWL_SPECIAL_COUNT] = {
        [PAWL_TILE_ROW_POPPER - PAWL_TILE_FIRST_SPECIAL] = 1,
        [PAWL_TILE_COLUMN_POPPER - PAWL_TILE_FIRST_SPECIAL] = sideways ? 2 : 0,
        [PAWL_TILE_STICKY_RICE - PAWL_TILE_FIRST_SPECIAL] = 4,
        [PAWL_TILE_FIRECRACKER - PAWL_TILE_FIRST_SPECIAL] = 3,
        [PAWL_TILE_DRAGON_FLY - PAWL_TILE_FIRST_SPECIAL] = 5,
    };
    return precedence[pass->tiles[pass->to] - PAWL_TILE_FIRST_SPECIAL] >
                   precedence[pass->tiles[pass->from] - PAWL_TILE_FIRST_SPECIAL]
               ? pass->to
               : pass->from;
}

/* Returns how many effects, leaving out the last one that every combination has. */
static int plan_classic_combination(const Pass *pass, int lead, int other, Effect effects[2])
{
    const int8_t *tiles = pass->tiles;
    Bitboard regulars = regular_cells(tiles);
    if (tiles[lead] == PAWL_TILE_DRAGON_FLY) {
        int target = pick_slot(pass->turn, regulars, lead);
        effects[0] = flight_effect(lead, target);
        if (tiles[other] == PAWL_TILE_DRAGON_FLY) {
            effects[1] =
                flight_effect(other, pick_slot(pass->turn, regulars & ~only(target), other));
        } else if (tiles[other] == PAWL_TILE_STICKY_RICE) {
            effects[1] = type_effect(tiles, other, target == lead ? 0 : tiles[target]);
        } else {
            effects[1] = area_effect(tiles[other], other);
        }
        return 2;
    }
    if (tiles[other] == PAWL_TILE_STICKY_RICE) {
        effects[0] = (Effect){PAWL_CLEAR_REGULARS, lead, regulars, lead};
        return 1;
    }
    effects[0] = tiles[lead] == PAWL_TILE_STICKY_RICE
                     ? type_effect(tiles, lead, pick_type(pass, regulars))
                     : area_effect(tiles[lead], lead);
    effects[1] = area_effect(tiles[other], other);
    return tiles[lead] == PAWL_TILE_FIRECRACKER ? 1 : 2;
}

/* Both effects are planned on the board as the swap left it. */
static void fire_classic_combination(Pass *pass, int lead, int other)
{
    Source sources[] = {source_at(pass, lead), source_at(pass, other)};
    Effect effects[2];
    int count = plan_classic_combination(pass, lead, other, effects);
    for (int i = 0; i < count; i++) {
        run_effect(pass, &effects[i], sources[i], i + 1);
    }
    Bitboard left = (only(lead) | only(other)) & ~pass->emptied;
    if (any(left)) {
        int slot = first_of(left);
        run_effect(pass, &(Effect){PAWL_CLEAR_SPENT, slot, left, slot}, source_at(pass, slot),
                   count + 1);
    }
}

static Effect cross_effect(int slot, bool wide)
{
    Bitboard area = wide ? dilated_down(row_of(slot)) | dilated_across(column_of(slot))
                         : row_of(slot) | column_of(slot);
    return (Effect){PAWL_CLEAR_CROSS, slot, area, slot, .reach = wide};
}

/* The Sticky Rice Bomb turns the commonest type into its partner, and they all fire. */
static void convert_type(Pass *pass, int rice, int partner)
{
    Turn *turn = pass->turn;
    Effect effect = type_effect(pass->tiles, rice, commonest_type(pass));
    effect.cause = PAWL_CLEAR_CONVERT;
    if (turn->observer) {
        announce_effect(pass, &effect, source_at(pass, rice), 1);
    }
    Bitboard converted = effect.area & ~held_cells(pass);
    FOR_EACH_SLOT(slot, converted)
    {
        pass->tiles[slot] = pass->tiles[partner];
        turn->board->collected[effect.type]++;
        uint32_t points = earn(turn, tile_points(turn));
        if (turn->observer) {
            PawlTurnEvent *event = pawl_turn_emit_caused(turn, PAWL_TURN_CONVERT, slot);
            event->type = effect.type;
            event->points = points;
        }
    }
    if (turn->observer) {
        pawl_turn_emit_caused(turn, PAWL_TURN_CATCH, partner);
    }
    arm(pass, only(partner));
    arm(pass, converted);
    strike(pass, effect.area | only(rice), HAS_RULE(turn, effects_hit_obstacles));
}

/* Two Dragon Flies become three. Any other partner is carried, and fires where it lands. */
static void fly_with(Pass *pass, int fly, int partner)
{
    Source sources[] = {source_at(pass, fly), source_at(pass, partner)};
    if (sources[1].tile == PAWL_TILE_DRAGON_FLY) {
        for (int i = 0; i < 3; i++) {
            int slot = i % 2 ? partner : fly;
            Effect flight = flight_effect(slot, flight_target(pass, slot, slot));
            run_effect(pass, &flight, sources[i % 2], 1);
        }
        return;
    }
    int target = flight_target(pass, fly, fly);
    Effect flight = {PAWL_CLEAR_FLIGHT, fly, only(fly) | only(partner), target, sources[1].tile};
    run_effect(pass, &flight, sources[0], 1);
    Effect landing = area_effect(sources[1].tile, target);
    run_effect(pass, &landing, sources[1], 2);
}

static void fire_strong_combination(Pass *pass, int lead, int other)
{
    int first = (int)pass->tiles[lead];
    int second = (int)pass->tiles[other];
    Source at_to = source_at(pass, pass->to);
    Source at_from = source_at(pass, pass->from);
    Effect effect;
    if (first == PAWL_TILE_STICKY_RICE && second == PAWL_TILE_STICKY_RICE) {
        effect = (Effect){PAWL_CLEAR_REGULARS, pass->to, ~no_cells(), pass->to};
    } else if (first == PAWL_TILE_STICKY_RICE || second == PAWL_TILE_STICKY_RICE) {
        int rice = first == PAWL_TILE_STICKY_RICE ? lead : other;
        convert_type(pass, rice, lead + other - rice);
        return;
    } else if (first == PAWL_TILE_DRAGON_FLY) {
        fly_with(pass, lead, other);
        return;
    } else if (second == PAWL_TILE_FIRECRACKER) {
        effect = area_effect(second, pass->to);
        effect.area = dilated_down(dilated_across(effect.area));
        effect.reach = 1;
    } else {
        effect = cross_effect(pass->to, first == PAWL_TILE_FIRECRACKER);
    }
    run_effect(pass, &effect, at_to, 1);
    if (effect.cause == PAWL_CLEAR_CROSS && !effect.reach) {
        effect = cross_effect(pass->from, false);
        run_effect(pass, &effect, at_from, 1);
    }
}

static void fire_combination(Pass *pass)
{
    int lead = find_lead(pass);
    int other = pass->from + pass->to - lead;
    pass->fired |= only(lead) | only(other);
    if (HAS_RULE(pass->turn, strong_combinations)) {
        fire_strong_combination(pass, lead, other);
    } else {
        fire_classic_combination(pass, lead, other);
    }
}
