/* A stage with the tables that are computed from it once, so that no turn has to. */
#ifndef PAWL_MATCH3_STAGE_PREPARED_H
#define PAWL_MATCH3_STAGE_PREPARED_H

#include <pawl/core/json.h>
#include <pawl/match3/board.h>

#include <string.h>

enum { TILE_EMPTY = PAWL_TILE_EMPTY, TILE_LIMIT = PAWL_TILE_LAST_SPECIAL + 1, GUIDE_BITS = 8 };
/* Boards up to these sizes fit one 64-bit word; two words. */
enum { NARROW_SIDE = 8, MEDIUM_ROWS = 10, MEDIUM_COLUMNS = 11 };
enum { OFF_BOARD = PAWL_BOARD_MAX_CELLS }; /* a slot whose tile is always void */

enum { VERSION_1_BOARD_SIZE = offsetof(PawlBoard, score) };

/* Sampling by the inverse distribution, with a guide table. A draw takes 64 random bits and finds
 * the first type whose limit is not below them. */
typedef struct DrawTable {
    uint64_t limits[PAWL_TILE_LAST_REGULAR + 1]; /* by type; one never drawn repeats the last */
    uint8_t guide[1 << GUIDE_BITS];              /* where to start looking, by the top bits */
} DrawTable;

/* A bit for each slot. */
typedef struct SlotSet {
    uint64_t words[PAWL_BOARD_MAX_CELLS / 64];
} SlotSet;

/* A bit for each of a stage's elements. */
typedef uint32_t ElementSet;

typedef struct Traits {
    ElementSet in_layer[PAWL_STAGE_LAYER_COUNT];
    ElementSet pinning;     /* nothing falls out of or into their cells */
    ElementSet unswappable; /* their cells cannot be swapped */
    ElementSet hiding;      /* the tile beneath does not match */
    ElementSet matching;    /* they match as a regular type */
    ElementSet spreading, hit_by_effects, hit_by_neighbours, delivered;
} Traits;

/* A path that tiles fall along: a column, unless portals cut it and join it to others. */
typedef struct Lane {
    SlotSet cells;
    int first, end;                  /* in Flow's `slots` */
    const DrawTable *draws;          /* NULL: no regular enters */
    const PawlStageSpawner *dropper; /* of an element; may be NULL */
    bool has_portal;
} Lane;

typedef struct Flow {
    Lane lanes[PAWL_BOARD_MAX_SIDE + PAWL_STAGE_MAX_PORTALS]; /* by the column of their top */
    int lane_count;
    uint8_t slots[PAWL_BOARD_MAX_CELLS]; /* each lane's, from its top */
    /* By slot: the one before it in its lane and the one after, or OFF_BOARD; that lane's index. */
    uint16_t up[PAWL_BOARD_MAX_CELLS], down[PAWL_BOARD_MAX_CELLS];
    uint8_t lane_of[PAWL_BOARD_MAX_CELLS];
    SlotSet far_ends; /* of portals */
    SlotSet breaks;   /* the cells that are not fed by the cell just above them */
    SlotSet exits;
    /* The cells that a tile may slide into from above on their left; on their right. */
    SlotSet from_left, from_right;
    /* The falls from each slot to an exit; more than any lane's length if its lane has none. */
    uint16_t to_exit[PAWL_BOARD_MAX_CELLS];
    int most_moves; /* that one tile can make in a pass */
} Flow;

/* Its bytes are hashed. */
typedef struct TypeGoal {
    int tile;
    uint32_t target;
} TypeGoal;

typedef struct Stage {
    PawlStage content; /* first, so that one pointer serves for both */
    int stride;
    bool plain;       /* of version 1, so that bots can take the fast path */
    uint8_t steps[3]; /* from a move's first slot to its second: across, down, and for a tap */
    bool has_blockers;
    uint32_t most_score; /* 0 in version 1 */
    uint32_t weights[TILE_LIMIT];
    DrawTable draws;
    /* The objectives for regulars, with one entry a type: its highest target. */
    TypeGoal goals[PAWL_TILE_LAST_REGULAR];
    float rarities[PAWL_TILE_LAST_REGULAR]; /* by goal: the mean weight over its type's */
    int goal_count;
    /* Those for elements and the score, with one entry for each kind and element. */
    PawlObjective other_goals[2 * PAWL_STAGE_MAX_ELEMENTS + 1];
    int other_goal_count;
    Traits traits;
    Flow flow;
    PawlBoard undealt; /* its random cells are empty */
    PawlArena arena;
    /* For placing faults that are found after reading. */
    uint32_t map_line, moves_line;
    bool map_is_wrapped; /* in {"cells": ...} */
} Stage;

/* That of the fastest rules for the stage. */
int pawl_stage_best_stride(const PawlStage *content);
/* Fills in the rest of a zeroed stage from valid `content`. `stride` is the best one, or
 * PAWL_BOARD_MAX_SIDE. Sets `arena.failed` if memory runs out. */
void pawl_stage_prepare(Stage *stage, int stride);
/* Parts of that. */
void pawl_stage_prepare_flow(Stage *stage);
void pawl_stage_prepare_draws(DrawTable *table, const uint32_t *weights);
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

static inline bool slot_set_has(const SlotSet *set, unsigned slot)
{
    return set->words[slot / 64] >> slot % 64 & 1;
}

static inline ElementSet element_bit(int id)
{
    return (ElementSet)1 << (id - PAWL_TILE_FIRST_ELEMENT);
}

static inline const PawlStageElement *element_of(const Stage *stage, int id)
{
    return &stage->content.elements[id - PAWL_TILE_FIRST_ELEMENT];
}

/* Like strchr, it leaves constness to the caller. */
static inline int8_t *layer_of(const PawlBoard *board, PawlStageLayer layer)
{
    static const uint16_t offsets[] = {offsetof(PawlBoard, under), offsetof(PawlBoard, tiles),
                                       offsetof(PawlBoard, over)};
    return (int8_t *)board + offsets[layer];
}

/* Every cell has a slot below this. */
static inline int slot_count(const Stage *stage)
{
    return stage->content.rows * stage->stride;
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
static inline void copy_without_ids(PawlBoard *to, const PawlBoard *from, const Stage *stage)
{
    memcpy(to, from, offsetof(PawlBoard, ids));
    if (!stage->plain) {
        memcpy((char *)to + VERSION_1_BOARD_SIZE, (const char *)from + VERSION_1_BOARD_SIZE,
               sizeof *to - VERSION_1_BOARD_SIZE);
    }
}

#endif
