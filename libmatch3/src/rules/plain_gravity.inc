/* What gravity.inc comes to where every lane is a column and nothing is watching. */

/* A set whose slots are the numbers of the columns that `bits` touches. */
ALWAYS_INLINE Bitboard columns_of(Bitboard bits)
{
    uint64_t columns = union_of_words(bits);
    UNROLLED
    for (int half = 32; half >= STRIDE; half /= 2) {
        columns |= columns >> half;
    }
    return placed(columns & ((1 << STRIDE) - 1), 0);
}

/* Drops the tiles of a column, given its lowest empty slot. Returns the lowest that is empty then.
 */
ALWAYS_INLINE ptrdiff_t settle_column(int8_t *tiles, ptrdiff_t hole)
{
    ptrdiff_t lowest_left = NO_SLOT;
    for (ptrdiff_t slot = hole + UP; slot >= 0; slot += UP) {
        if (LIKELY(tiles[slot] > TILE_EMPTY)) {
            tiles[hole] = tiles[slot];
            tiles[slot] = TILE_EMPTY;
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

ALWAYS_INLINE void fall_and_refill(const Pass *pass, bool refills)
{
    int8_t *tiles = pass->tiles;
    Bitboard emptied = pass->emptied;
    Draws draws = start_draws(pass->turn->stage, pass->turn->board);
    FOR_EACH_SLOT(column, columns_of(emptied))
    {
        ptrdiff_t lowest = settle_column(tiles, last_of(emptied & column_of(column)));
        ptrdiff_t slot = column;
        if (refills) {
            do {
                if (LIKELY(tiles[slot] == TILE_EMPTY)) {
                    tiles[slot] = draw_tile(&draws);
                }
                slot += DOWN;
            } while (slot <= lowest);
        }
    }
}
