/* Falling and refilling. `observed` is a constant, so that a bot's loops do not test for it. */

ALWAYS_INLINE void drop_tile(Turn *turn, int8_t *tiles, ptrdiff_t slot, ptrdiff_t hole,
                             bool observed)
{
    tiles[hole] = tiles[slot];
    tiles[slot] = TILE_EMPTY;
    if (observed) {
        turn->board->ids[hole] = turn->board->ids[slot];
        turn->board->ids[slot] = 0;
        pawl_turn_emit(turn, PAWL_TURN_FALL, (int)hole, (int)slot);
    }
}

/* Drops the tiles of a column, given its lowest empty slot. Returns the lowest that is empty then.
 */
ALWAYS_INLINE ptrdiff_t settle_column(Turn *turn, int8_t *tiles, ptrdiff_t hole, bool observed)
{
    ptrdiff_t lowest_left = NO_SLOT;
    for (ptrdiff_t slot = hole + UP; slot >= 0; slot += UP) {
        if (LIKELY(tiles[slot] > TILE_EMPTY)) {
            drop_tile(turn, tiles, slot, hole, observed);
            hole += UP;
            while (!LIKELY(tiles[hole] == TILE_EMPTY)) {
                hole += UP; /* past a void */
            }
        } else if (tiles[slot] == PAWL_TILE_BLOCKER) {
            lowest_left = hole > lowest_left ? hole : lowest_left;
            while (slot >= 0 && tiles[slot] != TILE_EMPTY) {
                slot += UP;
            }
            hole = slot;
        }
    }
    return hole > lowest_left ? hole : lowest_left;
}

ALWAYS_INLINE void refill_column(Turn *turn, int8_t *tiles, Draws *draws, ptrdiff_t slot,
                                 ptrdiff_t lowest, bool observed)
{
    do {
        if (LIKELY(tiles[slot] == TILE_EMPTY)) {
            if (observed) {
                pawl_turn_refill(turn, (int)slot, draw_tile(draws));
            } else {
                tiles[slot] = draw_tile(draws);
            }
        }
        slot += DOWN;
    } while (slot <= lowest);
}

/* Columns do not affect each other, so only an observer needs all falls to come before any refill.
 */
ALWAYS_INLINE void fall_and_refill(Turn *turn, Bitboard emptied, bool refills, bool observed)
{
    int8_t *tiles = turn->board->tiles;
    Draws draws = start_draws(turn->stage, turn->board);
    FOR_EACH_SLOT(column, columns_of(emptied))
    {
        ptrdiff_t lowest =
            settle_column(turn, tiles, last_of(emptied & column_of(column)), observed);
        if (refills && !observed) {
            refill_column(turn, tiles, &draws, column, lowest, false);
        }
    }
    for (int column = 0; refills && observed && column < STRIDE; column++) {
        refill_column(turn, tiles, &draws, column, SLOTS - 1, true);
    }
}
