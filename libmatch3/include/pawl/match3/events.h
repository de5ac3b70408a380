/* What a turn did, in order. Applying the events to the old board gives the new one.
 *
 *     SWAP
 *     for each pass:  PASS
 *                     (EFFECT CLEAR*)*    one for a swapped special, or a combination's steps
 *                     (MATCH CLEAR*)*     each line and square
 *                     MAKE* BREAK* FALL* REFILL*
 *     [PASS_LIMIT]
 *     [SHUFFLE (RELOCATE* | REDRAW*)]     with neither, the game is stuck
 *     END
 *
 * A booster gives a single MAKE. A tile is cleared once, by the first effect or match to reach it.
 * A column's FALLs come lowest first, so each lands on an empty cell. RELOCATEs happen at once. */
#ifndef PAWL_MATCH3_EVENTS_H
#define PAWL_MATCH3_EVENTS_H

#include <pawl/match3/board.h>

PAWL_BEGIN_DECLS

/* `tile` and `id` always describe the tile that ends up at, or leaves, `cell`. */
typedef enum PawlTurnEventKind {
    PAWL_TURN_SWAP,       /* the tile at `from` trades places with the one at `cell` */
    PAWL_TURN_PASS,       /* a pass begins */
    PAWL_TURN_EFFECT,     /* the special at `cell` fires, even if an earlier step cleared it */
    PAWL_TURN_MATCH,      /* a line or square of `type`, from `from` (top left) to `cell` */
    PAWL_TURN_CLEAR,      /* the tile goes, by `cause`, which started at `from` */
    PAWL_TURN_MAKE,       /* the regular of `type` becomes the special `tile`, and keeps its id */
    PAWL_TURN_BREAK,      /* the blocker at `cell` goes */
    PAWL_TURN_FALL,       /* the tile drops from `from` to `cell` */
    PAWL_TURN_REFILL,     /* a new tile appears */
    PAWL_TURN_PASS_LIMIT, /* matches still stand after the last pass allowed */
    PAWL_TURN_SHUFFLE,    /* the board is dead, or hit the pass limit */
    PAWL_TURN_RELOCATE,   /* the shuffle takes the tile from `from` to `cell` */
    PAWL_TURN_REDRAW,     /* no shuffle helped: a new tile replaces the one at `cell` */
    PAWL_TURN_END,        /* a move is spent, and the board has its outcome */
} PawlTurnEventKind;

/* Set on an EFFECT or MATCH, and on each CLEAR that follows it. */
typedef enum PawlClearCause {
    PAWL_CLEAR_NONE,
    PAWL_CLEAR_LINE,
    PAWL_CLEAR_SQUARE,
    PAWL_CLEAR_ROW,      /* a row popper */
    PAWL_CLEAR_COLUMN,   /* a column popper */
    PAWL_CLEAR_BLAST,    /* a Firecracker */
    PAWL_CLEAR_TYPE,     /* a Sticky Rice Bomb takes every regular of `type` */
    PAWL_CLEAR_REGULARS, /* two Sticky Rice Bombs, at `cell` and `from`, take every regular */
    PAWL_CLEAR_FLIGHT,   /* a Dragon Fly flies to `target`; to its own cell if it has none */
    PAWL_CLEAR_SPENT,    /* a combination's last step, if either special is still there */
} PawlClearCause;

typedef struct PawlTurnEvent {
    PawlTurnEventKind kind;
    PawlClearCause cause;
    uint32_t id;
    int tile, type;
    int pass; /* from 1; 0 before the first */
    int step; /* of a combination, from 1, on its EFFECTs and their CLEARs; otherwise 0 */
    PawlBoardCell cell, from, target;
} PawlTurnEvent;

typedef struct PawlTurnEventList {
    const PawlTurnEvent *items;
    size_t count;
} PawlTurnEventList;

PAWL_END_DECLS

#endif
