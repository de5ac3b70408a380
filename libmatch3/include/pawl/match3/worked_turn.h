/* One turn on a bare board, with no stage and no chance: for checking the rules against
 * examples. */
#ifndef PAWL_MATCH3_WORKED_TURN_H
#define PAWL_MATCH3_WORKED_TURN_H

#include <pawl/core/json.h>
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

    /* An object whose `rules`, `elements`, `portals`, `exits`, `spawners`, `diagonalFalls` and
     * `objectives` are read as a version 2 stage's. A cell of `tiles` that an element takes holds
     * 0. NULL: the classic rules. */
    const PawlJson *features;
    /* Further results, with `features`. */
    uint32_t score;
    uint8_t hits[PAWL_STAGE_MAX_ELEMENTS][PAWL_BOARD_MAX_SIDE][PAWL_BOARD_MAX_SIDE]; /* left */
} PawlWorkedTurn;

/* Leaves in `tiles` the board after the last pass, before any shuffle, and in `script` how much of
 * it was used. Fails only if the board's size or tiles are invalid, or `features` is, whose faults
 * are also added to its issues. */
bool pawl_worked_turn_play(PawlWorkedTurn *worked, PawlError *error);

PAWL_END_DECLS

#endif
