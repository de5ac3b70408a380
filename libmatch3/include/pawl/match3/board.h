/* A position, and the rules as plain functions of it. Copy a board by assignment to try a move.
 * Every function must be given the stage that the board was opened from. */
#ifndef PAWL_MATCH3_BOARD_H
#define PAWL_MATCH3_BOARD_H

#include <pawl/core/random.h>
#include <pawl/match3/stage.h>

PAWL_BEGIN_DECLS

#define PAWL_BOARD_MAX_SWAPS 736 /* neighbouring pairs and taps on the largest board */
#define PAWL_BOARD_DEFAULT_PASSES 10
#define PAWL_BOARD_MAX_PASSES 100
#define PAWL_BOARD_MAX_ADDED_MOVES 1000000 /* in a game */

/* The tile selected first is at `from`, and arrives at `to`. With both the same it is a tap,
 * which fires a special where the rules allow that. */
typedef struct PawlSwap {
    PawlBoardCell from, to;
} PawlSwap;

typedef enum PawlBoardOutcome {
    PAWL_BOARD_PLAYING,
    PAWL_BOARD_WON,
    PAWL_BOARD_LOST,  /* out of moves */
    PAWL_BOARD_STUCK, /* also a loss: no shuffle or redraw gives a move */
} PawlBoardOutcome;

/* All that a game changes. */
typedef struct PawlBoard {
    PawlRandom random;
    uint32_t moves_left, turns;
    uint32_t shuffles; /* after turns; one at the opening does not count */
    uint32_t next_id;
    uint8_t outcome; /* PawlBoardOutcome */
    uint8_t max_passes;
    uint8_t padding[2];
    uint32_t collected[PAWL_TILE_LAST_REGULAR + 1]; /* by regular type, uncapped */
    /* Read these with pawl_board_tile and pawl_board_id. Rows are 8 apart on a board of up to 8 x
     * 8, 11 in a version 2 stage of up to 10 rows and 11 columns, and otherwise 16. Whatever is off
     * the board is void, two spare rows included. */
    int8_t tiles[PAWL_BOARD_MAX_CELLS + 2 * PAWL_BOARD_MAX_SIDE];
    uint32_t ids[PAWL_BOARD_MAX_CELLS];

    /* The rest stays zero in a version 1 stage. */
    uint32_t score;
    uint32_t stars;       /* the thresholds reached, and at least one for a win */
    uint32_t added_moves; /* by actions */
    uint32_t bonus_moves; /* left over at the win, and spent by the finale */
    uint32_t removed[PAWL_STAGE_MAX_ELEMENTS]; /* by element - PAWL_TILE_FIRST_ELEMENT */
    uint32_t dropped[PAWL_BOARD_MAX_SIDE];     /* elements, by spawner */
    /* Read these with pawl_board_element. */
    int8_t under[PAWL_BOARD_MAX_CELLS], over[PAWL_BOARD_MAX_CELLS];
    uint8_t hits[PAWL_STAGE_LAYER_COUNT][PAWL_BOARD_MAX_CELLS];
} PawlBoard;

/* An element in one cell. Both are 0 where there is none. */
typedef struct PawlBoardElement {
    int id;
    int hits; /* left */
} PawlBoardElement;

typedef enum PawlBoardActionKind {
    PAWL_BOARD_HIT = 1,   /* hits `cell` once, as an effect does: a hammer */
    PAWL_BOARD_FIRE,      /* fires `special` at `cell`; with 0, the special that is there */
    PAWL_BOARD_SHUFFLE,   /* rearranges the regulars */
    PAWL_BOARD_ADD_MOVES, /* adds `moves`, even to a game that has run out of them */
} PawlBoardActionKind;

/* What a game makes its own boosters from. None costs a move. They need a version 2 stage. */
typedef struct PawlBoardAction {
    PawlBoardActionKind kind;
    PawlBoardCell cell;
    int special;
    uint32_t moves;
} PawlBoardAction;

/* Deals the opening board. Fails if the stage cannot start from this seed. */
bool pawl_board_open(PawlBoard *board, const PawlStage *stage, uint64_t seed, PawlError *error);
/* Whether a board from outside (a save, a packet) is one that the stage can be played on. */
bool pawl_board_check(const PawlBoard *board, const PawlStage *stage, PawlError *error);

/* A regular type, a special, a blocker, an element, empty, or void, which is also the answer off
 * the board. */
int pawl_board_tile(const PawlBoard *board, const PawlStage *stage, PawlBoardCell cell);
/* A tile keeps its id until it is cleared, and no other tile ever gets it. 0: no tile here. */
uint32_t pawl_board_id(const PawlBoard *board, const PawlStage *stage, PawlBoardCell cell);
PawlBoardElement pawl_board_element(const PawlBoard *board, const PawlStage *stage,
                                    PawlBoardCell cell, PawlStageLayer layer);
/* Tiles, elements or points that the stage's objective of this index still needs. */
uint32_t pawl_board_needed(const PawlBoard *board, const PawlStage *stage, size_t objective);
uint32_t pawl_board_blockers(const PawlBoard *board, const PawlStage *stage);
/* Regulars of every type cleared so far. */
uint64_t pawl_board_collected(const PawlBoard *board);

/* Lists the legal moves in reading order, each pair and tap once, and returns how many; none once
 * the game is over. */
size_t pawl_board_moves(const PawlBoard *board, const PawlStage *stage,
                        PawlSwap moves[PAWL_BOARD_MAX_SWAPS]);
bool pawl_board_accepts(const PawlBoard *board, const PawlStage *stage, PawlSwap swap);
/* Plays a whole turn. Returns false, changing nothing, if the swap is rejected. */
bool pawl_board_swap(PawlBoard *board, const PawlStage *stage, PawlSwap swap);

bool pawl_board_can_boost(const PawlBoard *board, const PawlStage *stage, PawlBoardCell cell);
/* Turns a regular into `special`, at no cost. Returns false, changing nothing, if it cannot. */
bool pawl_board_boost(PawlBoard *board, const PawlStage *stage, PawlBoardCell cell, int special);

/* False for an action that would do nothing, such as a hit on what no effect damages. */
bool pawl_board_allows(const PawlBoard *board, const PawlStage *stage, PawlBoardAction action);
/* Plays the action and the passes that follow. Returns false, changing nothing, if it cannot. */
bool pawl_board_act(PawlBoard *board, const PawlStage *stage, PawlBoardAction action);

/* "playing", "won", "lost" or "stuck". */
const char *pawl_board_outcome_name(PawlBoardOutcome outcome);

PAWL_END_DECLS

#endif
