/* The rules, on bitboards: a set of cells is a bit for each slot, and a shift moves a whole set.
 *
 * A board stores a byte for each cell. Comparing it with itself at a few offsets, sixteen cells at
 * a time, gives the sets of tiles that equal a neighbour. Lines, squares and legal moves are ANDs
 * of those sets shifted, so the work does not depend on the number of tile types. A turn is a swap
 * and then passes of matching, clearing, falling and refilling, until nothing matches.
 *
 * This file is compiled in full for each of three widths of bitboard, and again as a fast path for
 * the two that version 1 stages use. Whoever includes it defines:
 *
 *     STRIDE, ROWS           slots from one row to the next; the most rows
 *     Bitboard, WORDS        a bit for each slot, in WORDS 64-bit words, with & | ^ ~
 *     from_words, word       into and out of those words
 *     with_group             adds the sixteen bits for a multiple of 16 and the slots after it
 *     shifted(bits, offset)  the slots s for which s + offset is in `bits`; 0 < |offset| < 64
 *     SCAN                   how to declare functions that read a whole board: inlined if short
 *     GENERAL                0 compiles out observers, switches, elements and the score
 *     RULES_NAME             what to call the result */
#include "lanes.h"
#include "turn.h"

#define OBSERVED(turn) (GENERAL && (turn)->observer)
#define HAS_RULE(turn, name) (GENERAL && (turn)->stage->content.rules.name)
#define HAS_ELEMENTS(stage) (GENERAL && (stage)->content.element_count)

/* Each part builds on those before it. */
/* clang-format off */
#include "bits.inc"
#include "elements.inc"
#include "patterns.inc"
#include "clearing.inc"
#include "matches.inc"
#include "targets.inc"
#include "specials.inc"
#include "combinations.inc"
#if GENERAL
#include "gravity.inc"
#else
#include "plain_gravity.inc"
#endif
#include "spreading.inc"
#include "passes.inc"
#include "dealing.inc"
#if GENERAL
#include "extra_passes.inc"
#endif
/* clang-format on */

static void list_board_moves(const PawlBoard *board, const Stage *stage, MoveList *moves)
{
    Layers layers;
    read_layers(&layers, board, stage);
    Faces room;
    const int8_t *faces = faces_of(&layers, &room);
    Patterns patterns = find_patterns(faces);
    list_moves(&layers, faces, &patterns, moves);
}

static TileCounts count_tiles(const PawlBoard *board)
{
    TileCounts counts = {.blockers = count_of(cells_equal(board->tiles, PAWL_TILE_BLOCKER)),
                         .holes = count_of(cells_equal(board->tiles, TILE_EMPTY))};
    FOR_EACH_SLOT(slot, special_cells(board->tiles))
    {
        counts.specials[board->tiles[slot] - PAWL_TILE_FIRST_SPECIAL]++;
    }
    return counts;
}

const Rules RULES_NAME = {
    .deal = deal,
    .list = list_board_moves,
    .cascade = cascade,
    .shuffle = shuffle,
    .count_tiles = count_tiles,
#if GENERAL
    .act = act,
    .finale = finale,
#endif
};
