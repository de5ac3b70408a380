/* The entry to the rules, for games and bots alike. rules.inc has the rules themselves. */
#ifndef PAWL_MATCH3_TURN_H
#define PAWL_MATCH3_TURN_H

#include "../stage/stage.h"

#include <pawl/match3/game.h>

/* The slot of the left or upper cell, plus MOVE_DOWNWARD if the other is below it. */
typedef uint16_t Move;

enum { MOVE_DOWNWARD = PAWL_BOARD_MAX_CELLS };

/* In ascending order, so not in reading order. */
typedef struct MoveList {
    size_t count;
    Move items[PAWL_BOARD_MAX_SWAPS];
} MoveList;

/* Collects a turn's events. Without one, a turn keeps no ids and emits no events. */
typedef struct Observer {
    PawlTurnEvent *events; /* NULL: only ids are wanted */
    size_t count, capacity;
    PawlDrawScript *script; /* may be NULL */
    PawlTurnEvent cause;    /* the EFFECT or MATCH now clearing */
    PawlTurnEvent discarded;
} Observer;

typedef struct Turn {
    PawlBoard *board;
    const Stage *stage;
    Observer *observer;
    int pass;
    bool blockers_remain; /* set by `cascade` */
} Turn;

typedef struct TileCounts {
    int blockers, holes;
    int specials[PAWL_SPECIAL_COUNT];
} TileCounts;

typedef struct Rules {
    /* Fills the empty cells of an undealt board. False if the stage cannot start. */
    bool (*deal)(Turn *turn, MoveList *moves);
    void (*list)(const PawlBoard *board, MoveList *moves);
    /* Makes a legal swap, runs its passes and lists the next moves. False at the pass limit. With
     * no `moves` it refills nothing, and so does only what a player can predict. */
    bool (*cascade)(Turn *turn, int from, int to, MoveList *moves);
    /* False, leaving the tiles as they were, if the game is stuck. */
    bool (*shuffle)(Turn *turn, MoveList *moves);
    TileCounts (*count_tiles)(const PawlBoard *board);
} Rules;

extern const Rules pawl_stage_narrow_rules, pawl_stage_wide_rules;

static inline const Rules *rules_of(const Stage *stage)
{
    return stage->stride == NARROW_SIDE ? &pawl_stage_narrow_rules : &pawl_stage_wide_rules;
}

static inline int move_from(Move move)
{
    return move % MOVE_DOWNWARD;
}

static inline int move_to(const Stage *stage, Move move)
{
    return move_from(move) + (move & MOVE_DOWNWARD ? stage->stride : 1);
}

static inline PawlSwap swap_of(const Stage *stage, Move move)
{
    return (PawlSwap){cell_of(stage, move_from(move)), cell_of(stage, move_to(stage, move))};
}

static inline void list_playable_moves(const PawlBoard *board, const Stage *stage, MoveList *moves)
{
    moves->count = 0;
    if (board->outcome == PAWL_BOARD_PLAYING) {
        rules_of(stage)->list(board, moves);
    }
}

/* Starts a game on `turn->board`. The ids are left for the caller. */
bool pawl_turn_open(Turn *turn, uint64_t seed, MoveList *moves);
/* Plays a whole turn from a legal swap, and lists the next moves. */
void pawl_turn_play(Turn *turn, int from, int to, MoveList *moves);
bool pawl_turn_met_goals(const PawlBoard *board, const Stage *stage);

/* The rest is for turns with an observer. */

/* Room for the events of any turn. */
size_t pawl_turn_event_bound(const Stage *stage, uint32_t max_passes);
/* Emits an event about the tile now at `slot`. The caller may add to the event until the next one.
 */
PawlTurnEvent *pawl_turn_emit(Turn *turn, PawlTurnEventKind kind, int slot, int from);
/* Emits an event that is about no cell. */
void pawl_turn_emit_phase(Turn *turn, PawlTurnEventKind kind);
/* Emits the CLEAR of the tile at `slot`, with the observer's `cause`, and retires its id. */
void pawl_turn_emit_clear(Turn *turn, int slot);
/* Fills the slot from the script or with `drawn`, gives the tile an id and emits a REFILL. */
void pawl_turn_refill(Turn *turn, int slot, int8_t drawn);
/* An index below `count`, by script or by chance. Needs no observer. */
int pawl_turn_pick(Turn *turn, int count);

#endif
