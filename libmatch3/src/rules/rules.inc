/* The rules, on bitboards: a set of cells is a bit for each slot, and a shift moves a whole set.
 *
 * A board stores a byte for each cell. Comparing it with itself at a few offsets, sixteen cells at
 * a time, gives the sets of tiles that equal a neighbour. Lines, squares and legal moves are ANDs
 * of those sets shifted, so the work does not depend on the number of tile types. A turn is a swap
 * and then passes of matching, clearing, falling and refilling, until nothing matches.
 *
 * This file is compiled once for each width of bitboard. Whoever includes it defines:
 *
 *     STRIDE                 slots from one row to the next
 *     Bitboard, WORDS        a bit for each slot, in WORDS 64-bit words, with & | ^ ~
 *     from_words, word       into and out of those words
 *     shifted(bits, offset)  the slots s for which s + offset is in `bits`; 0 < |offset| < 64
 *     SCAN                   how to declare functions that read a whole board: inlined if short
 *     RULES_NAME             what to call the result */
#include "lanes.h"
#include "turn.h"

/* Each part builds on those before it. */
/* clang-format off */
#include "bits.inc"
#include "patterns.inc"
#include "clearing.inc"
#include "matches.inc"
#include "specials.inc"
#include "gravity.inc"
#include "passes.inc"
#include "dealing.inc"
/* clang-format on */

static void list_board_moves(const PawlBoard *board, MoveList *moves)
{
    Patterns patterns = find_patterns(board->tiles);
    list_moves(board->tiles, &patterns, moves);
}

static TileCounts count_tiles(const PawlBoard *board)
{
    TileCounts counts = {.blockers = count_of(cells_equal(board->tiles, PAWL_TILE_BLOCKER)),
                         .holes = count_of(cells_equal(board->tiles, TILE_EMPTY))};
    FOR_EACH_SLOT(slot, cells_above(board->tiles, PAWL_TILE_LAST_REGULAR))
    {
        counts.specials[board->tiles[slot] - PAWL_TILE_FIRST_SPECIAL]++;
    }
    return counts;
}

const Rules RULES_NAME = {deal, list_board_moves, cascade, shuffle, count_tiles};
