/* A stage with the tables that are computed from it once, so that no turn has to. */
#ifndef PAWL_MATCH3_STAGE_PREPARED_H
#define PAWL_MATCH3_STAGE_PREPARED_H

#include <pawl/core/json.h>
#include <pawl/match3/board.h>

#include <string.h>

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum { TILE_EMPTY = 0, TILE_LIMIT = PAWL_TILE_LAST_SPECIAL + 1, GUIDE_BITS = 8 };
enum { NARROW_SIDE = 8 }; /* boards up to this size fit one 64-bit word */

/* Sampling by the inverse distribution, with a guide table. A draw takes 64 random bits and finds
 * the first type whose limit is not below them. */
typedef struct DrawTable {
    uint64_t limits[PAWL_TILE_LAST_REGULAR + 1]; /* by type; one never drawn repeats the last */
    uint8_t guide[1 << GUIDE_BITS];              /* where to start looking, by the top bits */
} DrawTable;

typedef struct Stage {
    PawlStage content; /* first, so that one pointer serves for both */
    int stride;
    bool has_blockers;
    uint32_t weights[TILE_LIMIT];
    DrawTable draws;
    /* The objectives again, with one entry a type: its highest target. */
    PawlObjective goals[PAWL_TILE_LAST_REGULAR];
    float rarities[PAWL_TILE_LAST_REGULAR]; /* by goal: the mean weight over its type's */
    int goal_count;
    PawlBoard undealt; /* its random cells are empty */
    PawlArena arena;
    /* For placing faults that are found after reading. */
    uint32_t map_line, moves_line;
    bool map_is_wrapped; /* in {"cells": ...} */
} Stage;

/* Fills in the rest of a zeroed stage from valid `content`. */
void pawl_stage_prepare(Stage *stage);
/* Warns of what a valid stage's document says to no effect. */
void pawl_stage_warn_of_unused(const PawlStage *stage, const PawlJson *root);
/* Both return false, as pawl_fail does. */
bool pawl_stage_fail_to_start(const PawlStage *stage, PawlError *error);
bool pawl_stage_fail_at_moves(const PawlStage *stage, PawlError *error, const char *format, ...)
    PAWL_PRINTF(3, 4);

static inline const Stage *stage_of(const PawlStage *content)
{
    return (const Stage *)content;
}

static inline bool stage_has_cell(const Stage *stage, PawlBoardCell cell)
{
    return cell.row >= 0 && cell.row < stage->content.rows && cell.column >= 0 &&
           cell.column < stage->content.columns;
}

/* A slot is an index into a board's `tiles` and `ids`. */
static inline int slot_of(const Stage *stage, PawlBoardCell cell)
{
    return cell.row * stage->stride + cell.column;
}

static inline PawlBoardCell cell_of(const Stage *stage, int slot)
{
    return (PawlBoardCell){(int16_t)(slot / stage->stride), (int16_t)(slot % stage->stride)};
}

static inline bool stage_draws(const Stage *stage, int tile)
{
    return pawl_tile_is_regular(tile) && stage->weights[tile] > 0;
}

/* The draws for one refill or deal. They take a single number from the board's generator, and use
 * it to seed Knuth's linear congruential generator, which costs a sixth as much and has good high
 * bits. */
typedef struct Draws {
    const DrawTable *table;
    uint64_t bits;
} Draws;

static inline Draws start_draws(const Stage *stage, PawlBoard *board)
{
    return (Draws){&stage->draws, pawl_random_next(&board->random)};
}

static inline int8_t draw_tile(Draws *draws)
{
    draws->bits = draws->bits * UINT64_C(6364136223846793005) + 1;
    size_t type = draws->table->guide[draws->bits >> (64 - GUIDE_BITS)];
    while (__builtin_expect(draws->bits > draws->table->limits[type], 0)) {
        type++;
    }
    return (int8_t)type;
}

/* For bots, which have no use for ids. */
static inline void copy_without_ids(PawlBoard *to, const PawlBoard *from)
{
    memcpy(to, from, offsetof(PawlBoard, ids));
}

#endif
