/* Clearing tiles and breaking blockers within one pass. */

typedef struct Pass {
    Turn *turn;
    int8_t *tiles;
    int from, to;    /* the swap; NO_SLOT after the first pass */
    Bitboard spawns; /* cells that become specials, which nothing in this pass can clear */
    Bitboard emptied;
} Pass;

/* `cells` must all hold regulars that are still there. */
ALWAYS_INLINE void collect(Pass *pass, Bitboard cells)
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
static void clear_area(Pass *pass, Bitboard area)
{
    area &= cells_above(pass->tiles, TILE_EMPTY) & ~pass->spawns;
    if (pass->turn->observer) {
        FOR_EACH_SLOT(slot, area)
        {
            pawl_turn_emit_clear(pass->turn, slot);
        }
    }
    Bitboard specials = area & cells_above(pass->tiles, PAWL_TILE_LAST_REGULAR);
    FOR_EACH_SLOT(slot, specials)
    {
        pass->tiles[slot] = TILE_EMPTY;
    }
    pass->emptied |= specials;
    collect(pass, area & ~specials);
}

/* Returns the blockers that remain. */
static Bitboard break_blockers(Pass *pass, Bitboard blockers, Bitboard matched)
{
    Bitboard broken = blockers & (dilated_across(matched) | dilated_down(matched));
    FOR_EACH_SLOT(slot, broken)
    {
        if (pass->turn->observer) {
            pawl_turn_emit(pass->turn, PAWL_TURN_BREAK, slot, slot);
        }
        pass->tiles[slot] = TILE_EMPTY;
    }
    pass->emptied |= broken;
    return blockers & ~broken;
}
