/* A position, and the rules as plain functions of it. Copy a board by assignment to try a move.
 * Every function must be given the stage that the board was opened from. */
#ifndef PAWL_MATCH3_BOARD_H
#define PAWL_MATCH3_BOARD_H

#include <pawl/core/random.h>
#include <pawl/match3/stage.h>

PAWL_BEGIN_DECLS

#define PAWL_BOARD_MAX_SWAPS 480 /* neighbouring pairs on the largest board */
#define PAWL_BOARD_DEFAULT_PASSES 10
#define PAWL_BOARD_MAX_PASSES 100

/* From 0, with row 0 on top. */
typedef struct PawlBoardCell {
    int16_t row, column;
} PawlBoardCell;

/* The tile selected first is at `from`, and arrives at `to`. */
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
    /* Read these with pawl_board_tile and pawl_board_id. Rows are 8 apart on a board of up to 8 x 8
     * and otherwise 16. Whatever is off the board is void, two spare rows included. */
    int8_t tiles[PAWL_BOARD_MAX_CELLS + 2 * PAWL_BOARD_MAX_SIDE];
    uint32_t ids[PAWL_BOARD_MAX_CELLS];
} PawlBoard;

/* Deals the opening board. Fails if the stage cannot start from this seed. */
bool pawl_board_open(PawlBoard *board, const PawlStage *stage, uint64_t seed, PawlError *error);
/* Whether a board from outside (a save, a packet) is one that the stage can be played on. */
bool pawl_board_check(const PawlBoard *board, const PawlStage *stage, PawlError *error);

/* A regular type, a special, a blocker, or void, which is also the answer off the board. */
int pawl_board_tile(const PawlBoard *board, const PawlStage *stage, PawlBoardCell cell);
/* A tile keeps its id until it is cleared, and no other tile ever gets it. 0: no tile here. */
uint32_t pawl_board_id(const PawlBoard *board, const PawlStage *stage, PawlBoardCell cell);
/* Tiles that the stage's objective of this index still needs. */
uint32_t pawl_board_needed(const PawlBoard *board, const PawlStage *stage, size_t objective);
uint32_t pawl_board_blockers(const PawlBoard *board, const PawlStage *stage);
/* Regulars of every type cleared so far. */
uint64_t pawl_board_collected(const PawlBoard *board);

/* Lists the legal moves in reading order, each pair once, and returns how many; none once the game
 * is over. */
size_t pawl_board_moves(const PawlBoard *board, const PawlStage *stage,
                        PawlSwap moves[PAWL_BOARD_MAX_SWAPS]);
bool pawl_board_accepts(const PawlBoard *board, const PawlStage *stage, PawlSwap swap);
/* Plays a whole turn. Returns false, changing nothing, if the swap is rejected. */
bool pawl_board_swap(PawlBoard *board, const PawlStage *stage, PawlSwap swap);

bool pawl_board_can_boost(const PawlBoard *board, const PawlStage *stage, PawlBoardCell cell);
/* Turns a regular into `special`, at no cost. Returns false, changing nothing, if it cannot. */
bool pawl_board_boost(PawlBoard *board, const PawlStage *stage, PawlBoardCell cell, int special);

/* "playing", "won", "lost" or "stuck". */
const char *pawl_board_outcome_name(PawlBoardOutcome outcome);

PAWL_END_DECLS

#endif
