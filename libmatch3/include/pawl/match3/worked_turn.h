/* One turn on a bare board, with no stage and no chance: for checking the rules against
 * examples. */
#ifndef PAWL_MATCH3_WORKED_TURN_H
#define PAWL_MATCH3_WORKED_TURN_H

#include <pawl/match3/game.h>

PAWL_BEGIN_DECLS

typedef struct PawlWorkedTurn {
    int rows, columns;
    int8_t tiles[PAWL_BOARD_MAX_SIDE][PAWL_BOARD_MAX_SIDE]; /* tiles, voids and blockers */
    PawlSwap swap;
    PawlDrawScript script;

    /* The results. */
    bool accepted;
    bool needs_shuffle; /* the board is dead, or hit the pass limit */
    uint32_t blockers_broken;
    uint32_t collected[PAWL_TILE_LAST_REGULAR + 1];
} PawlWorkedTurn;

/* Leaves in `tiles` the board after the last pass, before any shuffle, and in `script` how much of
 * it was used. Fails only if the board's size or tiles are invalid. */
bool pawl_worked_turn_play(PawlWorkedTurn *worked, PawlError *error);

PAWL_END_DECLS

#endif
