/* The entry to the rules, for games and bots alike. rules.inc has the rules themselves. */
#ifndef PAWL_MATCH3_TURN_H
#define PAWL_MATCH3_TURN_H

#include "../stage/stage.h"

#include <pawl/match3/game.h>

/* The slot of the left or upper cell, plus MOVE_DOWNWARD if the other is below it. Or the slot of a
 * special, plus MOVE_TAP. */
typedef uint16_t Move;

enum { MOVE_DOWNWARD = PAWL_BOARD_MAX_CELLS, MOVE_TAP = 2 * PAWL_BOARD_MAX_CELLS };

/* A regular is worth TILE_POINTS times the number of its pass, up to MOST_MULTIPLIER. */
enum { TILE_POINTS = 10, MOST_MULTIPLIER = 10, BLOCKER_POINTS = 50, BONUS_POINTS = 200 };
enum { MOST_BONUS_POPPERS = 20 };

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
    bool defers_finale;   /* the caller will run it, with pawl_turn_finale */
    ElementSet damaged;   /* in this turn */
} Turn;

typedef struct TileCounts {
    int blockers, holes;
    int specials[PAWL_SPECIAL_COUNT];
} TileCounts;

typedef struct Rules {
    /* Fills the empty cells of an undealt board. False if the stage cannot start. */
    bool (*deal)(Turn *turn, MoveList *moves);
    void (*list)(const PawlBoard *board, const Stage *stage, MoveList *moves);
    /* Makes a legal swap or tap, runs its passes and lists the next moves. False at the pass limit.
     * With no `moves` nothing enters, slides or spreads: it does only what a player can predict. */
    bool (*cascade)(Turn *turn, int from, int to, MoveList *moves);
    /* False, leaving the tiles as they were, if the game is stuck. */
    bool (*shuffle)(Turn *turn, MoveList *moves);
    TileCounts (*count_tiles)(const PawlBoard *board);
    /* The plain rules lack these two. The first is as `cascade`, for a hit or a firing. */
    bool (*act)(Turn *turn, const PawlBoardAction *action, MoveList *moves);
    void (*finale)(Turn *turn);
} Rules;

extern const Rules pawl_stage_plain_narrow_rules, pawl_stage_plain_wide_rules;
extern const Rules pawl_stage_narrow_rules, pawl_stage_medium_rules, pawl_stage_wide_rules;

static inline const Rules *general_rules(const Stage *stage)
{
    return stage->stride == NARROW_SIDE      ? &pawl_stage_narrow_rules
           : stage->stride == MEDIUM_COLUMNS ? &pawl_stage_medium_rules
                                             : &pawl_stage_wide_rules;
}

/* The fastest that will do where there is no observer. */
static inline const Rules *rules_of(const Stage *stage)
{
    if (!stage->plain) {
        return general_rules(stage);
    }
    return stage->stride == NARROW_SIDE ? &pawl_stage_plain_narrow_rules
                                        : &pawl_stage_plain_wide_rules;
}

static inline int move_from(Move move)
{
    return move % MOVE_DOWNWARD;
}

static inline int move_to(const Stage *stage, Move move)
{
    return move_from(move) + stage->steps[move / MOVE_DOWNWARD];
}

static inline PawlSwap swap_of(const Stage *stage, Move move)
{
    return (PawlSwap){cell_of(stage, move_from(move)), cell_of(stage, move_to(stage, move))};
}

static inline void list_playable_moves(const PawlBoard *board, const Stage *stage, MoveList *moves)
{
    moves->count = 0;
    if (board->outcome == PAWL_BOARD_PLAYING) {
        rules_of(stage)->list(board, stage, moves);
    }
}

/* Starts a game on `turn->board`. The ids are left for the caller. */
bool pawl_turn_open(Turn *turn, uint64_t seed, MoveList *moves);
/* Plays a whole turn from a legal swap, and lists the next moves. */
void pawl_turn_play(Turn *turn, int from, int to, MoveList *moves);
/* Plays an action that the board allows. Needs an observer. */
void pawl_turn_act(Turn *turn, const PawlBoardAction *action);
/* For a game just won: spends the moves left, if the stage has that rule. */
void pawl_turn_finale(Turn *turn);

/* Leaves out blockers. */
bool pawl_turn_met_goals(const PawlBoard *board, const Stage *stage);
uint32_t pawl_turn_needed(const PawlBoard *board, const Stage *stage, PawlObjective objective);
uint32_t pawl_turn_count_element(const PawlBoard *board, const Stage *stage, int id);
/* Those that an objective still needs. */
ElementSet pawl_turn_wanted_elements(const PawlBoard *board, const Stage *stage);
/* What the board's score and outcome earn. */
uint32_t pawl_turn_stars(const PawlBoard *board, const Stage *stage);

static inline uint32_t tile_points(const Turn *turn)
{
    return TILE_POINTS * (uint32_t)(turn->pass < MOST_MULTIPLIER ? turn->pass : MOST_MULTIPLIER);
}

/* Adds to the score, as far as the stage allows. Returns what is earned. */
static inline uint32_t earn(Turn *turn, uint64_t points)
{
    uint32_t room = turn->stage->most_score - turn->board->score;
    uint32_t earned = points < room ? (uint32_t)points : room;
    turn->board->score += earned;
    return earned;
}

/* The rest is for turns with an observer. */

/* Room for the events of any turn. */
size_t pawl_turn_event_bound(const Stage *stage, uint32_t max_passes);
/* Emits an event about the tile now at `slot`. The caller may add to the event until the next one.
 */
PawlTurnEvent *pawl_turn_emit(Turn *turn, PawlTurnEventKind kind, int slot, int from);
/* Emits an event that is about no cell. */
PawlTurnEvent *pawl_turn_emit_phase(Turn *turn, PawlTurnEventKind kind);
/* The same as pawl_turn_emit, for what the observer's `cause` does to the tile at `slot`. */
PawlTurnEvent *pawl_turn_emit_caused(Turn *turn, PawlTurnEventKind kind, int slot);
/* Fills the slot from the script or with `drawn`, gives the tile an id and emits a REFILL. */
void pawl_turn_refill(Turn *turn, int slot, int8_t drawn);
/* An index below `count`, by script or by chance. Needs no observer. */
int pawl_turn_pick(Turn *turn, int count);

#endif
