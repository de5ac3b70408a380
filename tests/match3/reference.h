/* The rules once more, cell by cell and as plainly as can be, to check the library against. */
#ifndef TEST_MATCH3_REFERENCE_H
#define TEST_MATCH3_REFERENCE_H

#include <pawl/match3.h>

/* These read only the size and the tiles of `board`. */
bool reference_accepts(const PawlWorkedTurn *board, PawlSwap swap);
bool reference_is_settled(const PawlWorkedTurn *board);
size_t reference_moves(const PawlWorkedTurn *board, PawlSwap moves[PAWL_BOARD_MAX_SWAPS]);

/* As pawl_worked_turn_play. The script must be long enough. A pick that is too large is reduced to
 * fit, and stored in `picks`, which must be the script's. */
void reference_play(PawlWorkedTurn *turn, uint32_t *picks);

#endif
