/* The animation of a board, with no drawing in it. The rules resolve a turn at once; a show replays
 * its events over time on a board of its own, as a timeline of cues with a start and a duration.
 * Places are in cells, with (0, 0) at the centre of the top left one.
 *
 *     PawlShow show = {0};
 *     pawl_show_reset(&show, stage, pawl_match3_board(game));
 *     if (!pawl_show_busy(&show) && pawl_match3_swap(game, swap)) {
 *         pawl_show_events(&show, pawl_match3_events(game));
 *     }
 *     pawl_show_advance(&show, seconds);    each frame; then draw its pieces and started cues */
#ifndef PAWL_MATCH3_SHOW_H
#define PAWL_MATCH3_SHOW_H

#include <pawl/core/array.h>
#include <pawl/core/math.h>
#include <pawl/match3/events.h>

PAWL_BEGIN_DECLS

/* Seconds, or cells a second. */
#define PAWL_SHOW_SWAP_TIME 0.15f
#define PAWL_SHOW_POP_TIME 0.2f
#define PAWL_SHOW_COMBINE_TIME 0.55f
#define PAWL_SHOW_POPPER_CHARGE 0.22f
#define PAWL_SHOW_POPPER_SPEED 17.0f
#define PAWL_SHOW_FUSE_TIME 0.3f
#define PAWL_SHOW_RICE_CHARGE 0.3f
#define PAWL_SHOW_RICE_GRIP 0.28f
#define PAWL_SHOW_GONG_CHARGE 0.7f
#define PAWL_SHOW_WAVE_SPEED 11.0f
#define PAWL_SHOW_TAKE_OFF_TIME 0.18f
#define PAWL_SHOW_FLIGHT_TIME 0.5f
#define PAWL_SHOW_HAMMER_TIME 0.28f

typedef enum PawlCueKind {
    /* These change the drawn board or its counters when they start. */
    PAWL_CUE_MOVE,    /* the piece glides to `event.cell` */
    PAWL_CUE_SPAWN,   /* a piece enters from `other` */
    PAWL_CUE_PORTAL,  /* it sinks out of `event.from`, and enters `event.cell` from `other` */
    PAWL_CUE_CLEAR,   /* it goes, shrinking towards `other` */
    PAWL_CUE_MAKE,    /* it becomes a special, by a MAKE, CONVERT or BONUS */
    PAWL_CUE_REPLACE, /* a new piece takes the place of the one at `event.cell` */
    PAWL_CUE_BREAK,   /* a blocker goes */
    PAWL_CUE_DAMAGE,  /* the element `event.tile` has `event.count` hits left; with 0 it goes */
    PAWL_CUE_SPREAD,  /* it grows into `event.cell` from `other` */
    PAWL_CUE_SPEND,   /* `event.count` moves are spent */
    PAWL_CUE_ACTION,  /* an action begins, and adds `event.count` moves */
    PAWL_CUE_COUNT,   /* a tile, blocker or element that has gone is counted */
    PAWL_CUE_SCORE,   /* `event.points` are earned at `other` */
    /* These are only seen and heard. */
    PAWL_CUE_REFUSE, /* a swap that makes no match */
    PAWL_CUE_MATCH,
    PAWL_CUE_COMBINE, /* the specials `event.tile` and `event.type` meet between `cell` and `from`
                       */
    PAWL_CUE_EFFECT,
    PAWL_CUE_GRIP,    /* a Sticky Rice Bomb at `other` takes hold of the piece */
    PAWL_CUE_DELIVER, /* a wanted tile or element flies to its counter */
    PAWL_CUE_LAND,
    PAWL_CUE_PRAISE, /* for a turn of `event.pass` passes */
    PAWL_CUE_NOTICE, /* no moves, or too long a cascade if `event.kind` says so */
    PAWL_CUE_SHUFFLE,
    PAWL_CUE_FINALE, /* the pause for a banner, before the moves left are spent */
    PAWL_CUE_KIND_COUNT,
} PawlCueKind;

typedef enum PawlPace {
    PAWL_PACE_STEADY,
    PAWL_PACE_FALLING, /* speeds up evenly from rest */
    PAWL_PACE_GLIDING, /* starts and stops gently */
} PawlPace;

typedef struct PawlCue {
    PawlCueKind kind;
    float age; /* negative until it starts */
    float duration;
    PawlTurnEvent event;
    PawlVec2 other;
    PawlPace pace;
    float ceiling; /* for a spawn or portal: nothing of the piece shows above this */
    bool started;
    float earlier_age; /* before the latest advance, for what happens part way through */
} PawlCue;

/* A tile, or an element of the tile layer. */
typedef struct PawlPiece {
    uint32_t id;
    int tile;
    int hits;           /* left, of an element */
    PawlBoardCell cell; /* where it is, or is going */
    struct {
        PawlVec2 from;
        float duration;
        PawlPace pace;
    } motion;
    float age; /* the time on `motion` */
    float ceiling;
} PawlPiece;

/* Zeroed, it can be reset or freed. */
typedef struct PawlShow {
    const PawlAllocator *allocator; /* NULL: the C heap */
    const PawlStage *stage;
    PawlPiece pieces[PAWL_BOARD_MAX_CELLS];
    size_t piece_count;
    /* By row and column. */
    bool blockers[PAWL_BOARD_MAX_SIDE][PAWL_BOARD_MAX_SIDE];
    PawlBoardElement under[PAWL_BOARD_MAX_SIDE][PAWL_BOARD_MAX_SIDE];
    PawlBoardElement over[PAWL_BOARD_MAX_SIDE][PAWL_BOARD_MAX_SIDE];

    /* What the counters say. */
    uint32_t moves_left, blockers_left;
    uint32_t score, stars; /* stars by the score alone */
    uint32_t collected[PAWL_TILE_LAST_REGULAR + 1];
    uint32_t removed[PAWL_STAGE_MAX_ELEMENTS], present[PAWL_STAGE_MAX_ELEMENTS];

    PAWL_ARRAY(PawlCue) cues; /* in the order in which they start */
    float busy;               /* seconds until the pieces are at rest */
} PawlShow;

/* Jumps to a position, as at the start of a game or after a seek. */
void pawl_show_reset(PawlShow *show, const PawlStage *stage, const PawlBoard *board);
void pawl_show_free(PawlShow *show);

/* These need a show that is not busy. They return false, doing nothing, if memory runs out. */
bool pawl_show_events(PawlShow *show, PawlTurnEventList events);
bool pawl_show_refusal(PawlShow *show, PawlSwap swap);
/* Drops the pieces in from above. */
bool pawl_show_deal(PawlShow *show);

/* A cue stays in the list for at least the advance in which it starts. */
void pawl_show_advance(PawlShow *show, float seconds);
bool pawl_show_busy(const PawlShow *show);

/* NULL if there is none. */
const PawlPiece *pawl_show_piece_at(const PawlShow *show, PawlBoardCell cell);
/* As pawl_board_needed, by the counters. */
uint32_t pawl_show_needed(const PawlShow *show, size_t objective);
PawlVec2 pawl_piece_position(const PawlPiece *piece);

static inline PawlVec2 pawl_cell_centre(PawlBoardCell cell)
{
    return pawl_vec2(cell.column, cell.row);
}

static inline bool pawl_cell_equal(PawlBoardCell a, PawlBoardCell b)
{
    return a.row == b.row && a.column == b.column;
}

/* Whether the latest advance took the cue past this age. */
static inline bool pawl_cue_passed(const PawlCue *cue, float age)
{
    return cue->earlier_age < age && cue->age >= age;
}

PAWL_END_DECLS

#endif
