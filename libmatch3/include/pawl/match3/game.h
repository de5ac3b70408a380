/* A game: a board in a state block, with the events of its latest turn.
 *
 *     PawlMatch3 *game = pawl_match3_create(&(PawlMatch3Desc){.stage = stage, .seed = 7}, &error);
 *     if (pawl_match3_swap(game, swap)) {
 *         animate(pawl_match3_events(game));
 *     } */
#ifndef PAWL_MATCH3_GAME_H
#define PAWL_MATCH3_GAME_H

#include <pawl/core/state.h>
#include <pawl/match3/events.h>

PAWL_BEGIN_DECLS

typedef struct PawlMatch3 PawlMatch3;

typedef struct PawlMatch3Desc {
    const PawlStage *stage; /* must outlive the game */
    uint64_t seed;
    uint32_t max_passes;            /* in a turn, up to PAWL_BOARD_MAX_PASSES; 0: 10 */
    const PawlAllocator *allocator; /* NULL: the C heap */
} PawlMatch3Desc;

/* Allocates all that the game will need. Returns NULL on failure, as when the stage cannot
 * start. */
PawlMatch3 *pawl_match3_create(const PawlMatch3Desc *desc, PawlError *error);
void pawl_match3_destroy(PawlMatch3 *game);

const PawlStage *pawl_match3_stage(const PawlMatch3 *game);
/* Stays at the same address for the life of the game. */
const PawlBoard *pawl_match3_board(const PawlMatch3 *game);
/* For snapshots, saves and hashes. It is bound to the stage, and checks what is loaded into it. */
PawlState *pawl_match3_state(const PawlMatch3 *game);

/* Plays a whole turn. A rejected swap or tap returns false, changes nothing and has no events. */
bool pawl_match3_swap(PawlMatch3 *game, PawlSwap swap);
/* Valid until the next swap, booster or action. Restoring the state empties the list. */
PawlTurnEventList pawl_match3_events(const PawlMatch3 *game);
/* Under rollback, the turns that a correction has undone. Those that replace them are in the list
 * above. */
PawlTurnEventList pawl_match3_cancelled_events(const PawlMatch3 *game);

/* The player's boosters, which outlive any one game. */
typedef struct PawlBoosters {
    uint32_t counts[PAWL_SPECIAL_COUNT]; /* by special - PAWL_TILE_FIRST_SPECIAL */
    /* Called once count and board have both changed, so that it can store them together. If it
     * fails, both are put back. May be NULL. */
    bool (*save)(void *user, PawlError *error);
    void *user;
} PawlBoosters;

/* Turns the regular at `cell` into `special` and takes one from `boosters`, or does neither. */
bool pawl_match3_boost(PawlMatch3 *game, PawlBoosters *boosters, PawlBoardCell cell, int special,
                       PawlError *error);

/* What a player pays for an action. */
typedef struct PawlBoosterCharge {
    uint32_t *count;                            /* of their boosters of this kind; one is taken */
    bool (*save)(void *user, PawlError *error); /* as in PawlBoosters */
    void *user;
} PawlBoosterCharge;

/* Plays the action and takes the charge, or does neither. With no `charge` it is free.
 *
 *     pawl_match3_act(game, (PawlBoardAction){.kind = PAWL_BOARD_HIT, .cell = cell},
 *                     &(PawlBoosterCharge){.count = &hammers}, &error); */
bool pawl_match3_act(PawlMatch3 *game, PawlBoardAction action, const PawlBoosterCharge *charge,
                     PawlError *error);

/* Results to use instead of chance, for tests and tutorials. Where a list runs out, or an entry is
 * impossible, chance takes over. Shuffles are never scripted. A script is not part of the state. */
typedef struct PawlDrawScript {
    const uint8_t *draws;  /* the regular type of each refill */
    const uint32_t *picks; /* the index of each pick, for a combination or a spread */
    size_t draw_count, pick_count;
    size_t draws_used, picks_used; /* these go on counting past the end */
    size_t impossible;             /* a type not in the stage, or an index past its list */
} PawlDrawScript;

/* The script must stay valid until it is replaced. NULL returns to chance. */
void pawl_match3_set_script(PawlMatch3 *game, PawlDrawScript *script);

PAWL_END_DECLS

#endif
