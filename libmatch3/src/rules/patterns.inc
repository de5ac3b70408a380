/* Lines, squares and legal moves. All of them follow from which regulars equal a near neighbour, so
 * the work does not grow with the number of types. */

typedef struct Patterns {
    Bits regulars;
    Bits across, down;     /* regulars equal to the one on their right; to the one below */
    Bits across_3, down_3; /* the first cell of each three in a line */
    Bits squares;          /* top-left cells */
} Patterns;

SCAN Patterns find_patterns(const int8_t *tiles)
{
    Patterns found;
    found.regulars = holding_regulars(tiles);
    found.across = same_as(tiles, RIGHT) & found.regulars & ~column_of(STRIDE - 1);
    found.down = same_as(tiles, DOWN) & found.regulars;
    found.across_3 = found.across & at(found.across, RIGHT);
    found.down_3 = found.down & at(found.down, DOWN);
    found.squares = found.across & found.down & at(found.across, DOWN);
    return found;
}

ALWAYS_INLINE bool is_settled(const Patterns *patterns)
{
    return !any(patterns->across_3 | patterns->down_3 | patterns->squares);
}

ALWAYS_INLINE Bits cells_of_threes(Bits firsts, int step)
{
    return firsts | at(firsts, -step) | at(firsts, -2 * step);
}

ALWAYS_INLINE Bits cells_of_squares(Bits corners)
{
    Bits tops = corners | at(corners, LEFT);
    return tops | at(tops, UP);
}

/* Every cell of a line or square. */
ALWAYS_INLINE Bits standing_cells(const Patterns *patterns)
{
    return cells_of_threes(patterns->across_3, RIGHT) | cells_of_threes(patterns->down_3, DOWN) |
           cells_of_squares(patterns->squares);
}

/* Regulars equal to the tile one step on from them, given the same for the positive step. */
ALWAYS_INLINE Bits pairs_towards(const Patterns *patterns, int step)
{
    Bits pairs = step == RIGHT || step == LEFT ? patterns->across : patterns->down;
    return step > 0 ? pairs : at(pairs, step);
}

/* The regulars that would match after one step `ahead`. The sets say which of them equal the tile
 * two steps ahead, one ahead and one to `side`, and one ahead and one to the other side. */
ALWAYS_INLINE Bits matching_after_step(const Patterns *patterns, int ahead, int side, Bits beyond,
                                       Bits one_side, Bits other_side)
{
    Bits onward = pairs_towards(patterns, ahead);
    Bits straight = beyond & at(onward, 2 * ahead);
    Bits crosswise = (one_side & other_side) |
                     (one_side & at(pairs_towards(patterns, side), ahead + side)) |
                     (other_side & at(pairs_towards(patterns, -side), ahead - side));
    Bits square =
        beyond & ((one_side & at(onward, ahead + side)) | (other_side & at(onward, ahead - side)));
    return straight | crosswise | square;
}

/* The cells whose swap with the one on their right is legal; with the one below. */
typedef struct LegalSwaps {
    Bits right, down;
} LegalSwaps;

ALWAYS_INLINE LegalSwaps find_legal_swaps(const int8_t *tiles, const Patterns *patterns)
{
    Bits regulars = patterns->regulars;
    Bits not_last = ~column_of(STRIDE - 1);
    Bits east = same_as(tiles, 2 * RIGHT) & regulars & not_last & ~column_of(STRIDE - 2);
    Bits south = same_as(tiles, 2 * DOWN) & regulars;
    Bits south_east = same_as(tiles, DOWN + RIGHT) & regulars & not_last;
    Bits south_west = same_as(tiles, DOWN + LEFT) & regulars & ~column_of(0);
    Bits west = at(east, 2 * LEFT);
    Bits north = at(south, 2 * UP);
    Bits north_west = at(south_east, UP + LEFT);
    Bits north_east = at(south_west, UP + RIGHT);

    Bits movable = holding_above(tiles, TILE_EMPTY);
    Bits specials = movable & ~regulars;
    Bits right =
        specials | matching_after_step(patterns, RIGHT, DOWN, east, south_east, north_east);
    Bits left = specials | matching_after_step(patterns, LEFT, DOWN, west, south_west, north_west);
    Bits down =
        specials | matching_after_step(patterns, DOWN, RIGHT, south, south_east, south_west);
    Bits up = specials | matching_after_step(patterns, UP, RIGHT, north, north_east, north_west);
    LegalSwaps legal = {(right | at(left, RIGHT)) & movable & at(movable, RIGHT) & not_last,
                        (down | at(up, DOWN)) & movable & at(movable, DOWN)};
    if (!is_settled(patterns)) {
        /* Swapping twins changes nothing, which is enough if one of them is in a match already. */
        Bits standing = standing_cells(patterns);
        legal.right |= patterns->across & (standing | at(standing, RIGHT));
        legal.down |= patterns->down & (standing | at(standing, DOWN));
    }
    return legal;
}

SCAN void list_moves(const int8_t *tiles, const Patterns *patterns, MoveList *moves)
{
    LegalSwaps legal = find_legal_swaps(tiles, patterns);
    Move *next = moves->items;
    FOR_EACH_SLOT(slot, legal.right)
    {
        *next++ = (Move)slot;
    }
    FOR_EACH_SLOT(slot, legal.down)
    {
        *next++ = (Move)(slot + MOVE_DOWNWARD);
    }
    moves->count = next - moves->items;
}
