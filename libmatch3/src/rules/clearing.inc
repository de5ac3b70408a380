/* One pass's record of what has gone. */

typedef struct Pass {
    Turn *turn;
    int8_t *tiles;
    int from, to; /* the swap; NO_SLOT after the first pass */
    Bits spawns;  /* cells that become specials, which nothing in this pass can clear */
    Bits emptied;
} Pass;

/* `cells` must all hold regulars that are still there. */
ALWAYS_INLINE void collect(Pass *pass, Bits cells)
{
    uint32_t *collected = pass->turn->board->collected;
    int8_t *tiles = pass->tiles;
    FOR_EACH_SLOT(slot, cells)
    {
        collected[tiles[slot]]++;
        tiles[slot] = TILE_EMPTY;
    }
    pass->emptied |= cells;
}

/* Clears whatever tiles `area` still holds. */
static void clear_area(Pass *pass, Bits area)
{
    area &= holding_above(pass->tiles, TILE_EMPTY) & ~pass->spawns;
    if (pass->turn->witness) {
        FOR_EACH_SLOT(slot, area)
        {
            pawl_turn_tell_clear(pass->turn, slot);
        }
    }
    Bits specials = area & holding_above(pass->tiles, PAWL_TILE_LAST_REGULAR);
    FOR_EACH_SLOT(slot, specials)
    {
        pass->tiles[slot] = TILE_EMPTY;
    }
    pass->emptied |= specials;
    collect(pass, area & ~specials);
}

/* Returns the blockers that remain. */
static Bits break_blockers(Pass *pass, Bits blockers, Bits matched)
{
    Bits broken = blockers & (widened(matched) | heightened(matched));
    FOR_EACH_SLOT(slot, broken)
    {
        if (pass->turn->witness) {
            pawl_turn_tell(pass->turn, PAWL_TURN_BREAK, slot, slot);
        }
        pass->tiles[slot] = TILE_EMPTY;
    }
    pass->emptied |= broken;
    return blockers & ~broken;
}
