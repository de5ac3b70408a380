/* What a turn did, in order. Applying the events to the old board gives the new one.
 *
 *     SWAP | TAP | ACTION
 *     pass*
 *     SPREAD*
 *     [PASS_LIMIT]
 *     [SHUFFLE (RELOCATE* | REDRAW*)]     with neither, no shuffle helped
 *     [FINALE BONUS* pass*]
 *     END
 *
 *     pass:  PASS
 *            (EFFECT (CATCH | CONVERT | CLEAR | DAMAGE | BREAK)*)*
 *            (MATCH CLEAR*)*              each line and square
 *            DAMAGE* MAKE* BREAK*         by matches and exits
 *            ((FALL | PORTAL)* REFILL* SLIDE*)*
 *
 * pawl_match3_boost gives a single MAKE. A tile is cleared once, by the first effect or match to
 * reach it. After a CATCH or CONVERT the special stays, until its own EFFECT in the same pass. A
 * column's FALLs come lowest first, so each lands on an empty cell. RELOCATEs happen at once. The
 * events' `points` add up to the change in the score. */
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
    PAWL_TURN_REFILL,     /* a new tile appears; an element has `count` hits */
    PAWL_TURN_PASS_LIMIT, /* matches still stand after the last pass allowed */
    PAWL_TURN_SHUFFLE,    /* the board is dead, or hit the pass limit */
    PAWL_TURN_RELOCATE,   /* the shuffle takes the tile from `from` to `cell` */
    PAWL_TURN_REDRAW,     /* no shuffle helped: a new tile replaces the one at `cell` */
    PAWL_TURN_END,        /* the board has its outcome; a SWAP or TAP has spent its move */
    /* Only in version 2 stages. */
    PAWL_TURN_TAP,     /* the special at `cell` is tapped */
    PAWL_TURN_ACTION,  /* of the PawlBoardActionKind in `type`, at `cell`, or of `count` moves */
    PAWL_TURN_CATCH,   /* the effect reaches the special at `cell` */
    PAWL_TURN_CONVERT, /* as MAKE, but the regular of `type` is collected */
    PAWL_TURN_DAMAGE,  /* the element `tile` is hit, and has `count` hits left; with 0 it goes */
    PAWL_TURN_PORTAL,  /* the tile passes from the portal at `from` to its far end */
    PAWL_TURN_SLIDE,   /* the tile drops diagonally by one cell */
    /* The element `tile` grows from `from` to `cell`, with `count` hits. In the tile layer it has a
     * new id, and replaces a regular of `type`, which is not collected. */
    PAWL_TURN_SPREAD,
    PAWL_TURN_FINALE, /* the game is won, with `count` moves left */
    /* `count` moves are spent. Unless `id` is 0, the regular of `type` becomes the special `tile`.
     */
    PAWL_TURN_BONUS,
    PAWL_TURN_KIND_COUNT,
} PawlTurnEventKind;

/* Set on an EFFECT or MATCH, and on what that clears, catches, converts, damages or breaks. */
typedef enum PawlClearCause {
    PAWL_CLEAR_NONE,
    PAWL_CLEAR_LINE,
    PAWL_CLEAR_SQUARE,
    PAWL_CLEAR_ROW,      /* a row popper */
    PAWL_CLEAR_COLUMN,   /* a column popper */
    PAWL_CLEAR_BLAST,    /* a Firecracker, reaching `count` cells further than usual */
    PAWL_CLEAR_TYPE,     /* a Sticky Rice Bomb takes every regular of `type` */
    PAWL_CLEAR_REGULARS, /* two Sticky Rice Bombs, at `cell` and `from`, take every regular; with
                          * strong combinations they hit every cell */
    PAWL_CLEAR_FLIGHT,   /* a Dragon Fly flies to `target`; to its own cell if it has none. It
                          * carries the special `type`, if any, whose EFFECT comes next */
    PAWL_CLEAR_SPENT,    /* a combination's last step, if either special is still there */
    PAWL_CLEAR_CROSS,    /* a row and a column, and `count` more on each side of both */
    PAWL_CLEAR_CONVERT,  /* a Sticky Rice Bomb turns the regulars of `type` into its partner */
    PAWL_CLEAR_HIT,      /* the action */
    PAWL_CLEAR_MATCH,    /* only for DAMAGE: a match in or beside the cell */
    PAWL_CLEAR_EXIT,     /* only for DAMAGE: it has come down to an exit */
    PAWL_CLEAR_CAUSE_COUNT,
} PawlClearCause;

typedef struct PawlTurnEvent {
    PawlTurnEventKind kind;
    PawlClearCause cause;
    uint32_t id;
    int tile, type;
    int pass; /* from 1; 0 before the first */
    int step; /* of a combination, from 1, on its EFFECTs and their CLEARs; otherwise 0 */
    PawlBoardCell cell, from, target;
    uint32_t count;
    uint32_t points;
} PawlTurnEvent;

typedef struct PawlTurnEventList {
    const PawlTurnEvent *items;
    size_t count;
} PawlTurnEventList;

PAWL_END_DECLS

#endif
