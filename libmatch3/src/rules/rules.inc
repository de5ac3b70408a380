/* The rules, written once over sets of cells. Whoever includes this defines:
 *
 *     STRIDE             slots from one row to the next
 *     Bits, WORDS        a bit for each slot, in WORDS 64-bit words, with the operators & | ^ ~
 *     from_words, word   into and out of those words
 *     at(bits, offset)   the slots s for which s + offset is in `bits`; 0 < |offset| < 64
 *     SCAN               how to declare functions that read a whole board: inlined if that is short
 *     RULES_NAME         what to call the result */
#include "../turn.h"
#include "lanes.h"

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

static Census take_census(const PawlBoard *board)
{
    Census census = {.blockers = count_of(holding(board->tiles, PAWL_TILE_BLOCKER)),
                     .holes = count_of(holding(board->tiles, TILE_EMPTY))};
    FOR_EACH_SLOT(slot, holding_above(board->tiles, PAWL_TILE_LAST_REGULAR))
    {
        census.specials[board->tiles[slot] - PAWL_TILE_FIRST_SPECIAL]++;
    }
    return census;
}

const Rules RULES_NAME = {deal, list_board_moves, cascade, shuffle, take_census};
