/* Lines, squares and legal moves. All of them follow from which regulars equal a near neighbour, so
 * the work does not grow with the number of types. */

typedef struct Patterns {
    Bitboard regulars;
    Bitboard across, down;     /* regulars equal to the one on their right; to the one below */
    Bitboard across_3, down_3; /* the first cell of each three in a line */
    Bitboard squares;          /* top-left cells */
} Patterns;

SCAN Patterns find_patterns(const int8_t *tiles)
{
    Patterns found;
    found.regulars = regular_cells(tiles);
    found.across = equal_at_offset(tiles, RIGHT) & found.regulars & ~column_of(STRIDE - 1);
    found.down = equal_at_offset(tiles, DOWN) & found.regulars;
    found.across_3 = found.across & shifted(found.across, RIGHT);
    found.down_3 = found.down & shifted(found.down, DOWN);
    found.squares = found.across & found.down & shifted(found.across, DOWN);
    return found;
}

ALWAYS_INLINE bool is_settled(const Patterns *patterns)
{
    return !any(patterns->across_3 | patterns->down_3 | patterns->squares);
}

ALWAYS_INLINE Bitboard cells_of_threes(Bitboard firsts, int step)
{
    return firsts | shifted(firsts, -step) | shifted(firsts, -2 * step);
}

ALWAYS_INLINE Bitboard cells_of_squares(Bitboard corners)
{
    Bitboard tops = corners | shifted(corners, LEFT);
    return tops | shifted(tops, UP);
}

/* Every cell of a line or square. */
ALWAYS_INLINE Bitboard matched_cells(const Patterns *patterns)
{
    return cells_of_threes(patterns->across_3, RIGHT) | cells_of_threes(patterns->down_3, DOWN) |
           cells_of_squares(patterns->squares);
}

/* Regulars equal to the tile one step on from them, given the same for the positive step. */
ALWAYS_INLINE Bitboard pairs_towards(const Patterns *patterns, int step)
{
    Bitboard pairs = step == RIGHT || step == LEFT ? patterns->across : patterns->down;
    return step > 0 ? pairs : shifted(pairs, step);
}

/* The regulars that would match after one step `ahead`. The sets say which of them equal the tile
 * two steps ahead, one ahead and one to `side`, and one ahead and one to the other side. */
ALWAYS_INLINE Bitboard matching_after_step(const Patterns *patterns, int ahead, int side,
                                           Bitboard beyond, Bitboard one_side, Bitboard other_side)
{
    Bitboard onward = pairs_towards(patterns, ahead);
    Bitboard straight = beyond & shifted(onward, 2 * ahead);
    Bitboard crosswise = (one_side & other_side) |
                         (one_side & shifted(pairs_towards(patterns, side), ahead + side)) |
                         (other_side & shifted(pairs_towards(patterns, -side), ahead - side));
    Bitboard square = beyond & ((one_side & shifted(onward, ahead + side)) |
                                (other_side & shifted(onward, ahead - side)));
    return straight | crosswise | square;
}

/* The cells whose swap with the one on their right is legal; with the one below. */
typedef struct LegalSwaps {
    Bitboard right, down;
} LegalSwaps;

ALWAYS_INLINE LegalSwaps find_legal_swaps(const int8_t *tiles, const Patterns *patterns,
                                          Bitboard movable, Bitboard specials)
{
    Bitboard regulars = patterns->regulars;
    Bitboard not_last = ~column_of(STRIDE - 1);
    Bitboard east =
        equal_at_offset(tiles, 2 * RIGHT) & regulars & not_last & ~column_of(STRIDE - 2);
    Bitboard south = equal_at_offset(tiles, 2 * DOWN) & regulars;
    Bitboard south_east = equal_at_offset(tiles, DOWN + RIGHT) & regulars & not_last;
    Bitboard south_west = equal_at_offset(tiles, DOWN + LEFT) & regulars & ~column_of(0);
    Bitboard west = shifted(east, 2 * LEFT);
    Bitboard north = shifted(south, 2 * UP);
    Bitboard north_west = shifted(south_east, UP + LEFT);
    Bitboard north_east = shifted(south_west, UP + RIGHT);

    Bitboard right =
        specials | matching_after_step(patterns, RIGHT, DOWN, east, south_east, north_east);
    Bitboard left =
        specials | matching_after_step(patterns, LEFT, DOWN, west, south_west, north_west);
    Bitboard down =
        specials | matching_after_step(patterns, DOWN, RIGHT, south, south_east, south_west);
    Bitboard up =
        specials | matching_after_step(patterns, UP, RIGHT, north, north_east, north_west);
    LegalSwaps legal = {right | shifted(left, RIGHT), down | shifted(up, DOWN)};
    if (!is_settled(patterns)) {
        /* Swapping two equal tiles is legal if one of them is in a match already. */
        Bitboard matched = matched_cells(patterns);
        legal.right |= patterns->across & (matched | shifted(matched, RIGHT));
        legal.down |= patterns->down & (matched | shifted(matched, DOWN));
    }
    legal.right &= movable & shifted(movable, RIGHT) & not_last;
    legal.down &= movable & shifted(movable, DOWN);
    return legal;
}

/* Adds a move of one kind for each cell. Returns the new end of the list. */
ALWAYS_INLINE Move *add_moves(Move *next, Bitboard cells, int kind)
{
    UNROLLED
    for (int i = 0; i < WORDS; i++) {
        for (uint64_t rest = word(cells, i); rest; rest &= rest - 1) {
            *next++ = (Move)(kind + 64 * i + __builtin_ctzll(rest));
        }
    }
    return next;
}

/* A regular whose face is hidden cannot be swapped, so the faces show all that can. */
SCAN void list_moves(const Layers *layers, const int8_t *faces, const Patterns *patterns,
                     MoveList *moves)
{
    Bitboard others = cells_above(faces, PAWL_TILE_LAST_REGULAR);
    Bitboard movable = (patterns->regulars | others) & ~unswappable_cells(layers);
    Bitboard specials = movable & others & ~occupied(layers, PAWL_STAGE_LAYER_TILE);
    LegalSwaps legal = find_legal_swaps(faces, patterns, movable, specials);
    Move *next = add_moves(moves->items, legal.right, 0);
    next = add_moves(next, legal.down, MOVE_DOWNWARD);
    if (GENERAL && layers->stage->content.rules.tap_to_fire) {
        next = add_moves(next, specials, MOVE_TAP);
    }
    moves->count = next - moves->items;
}
