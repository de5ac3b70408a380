/* The animation of a board. The rules resolve a turn at once; a Show replays its events over time
 * on a board of its own, as a timeline of cues: animation steps with a start and a duration.
 * Places are in cells, with (0, 0) at the centre of the top left one. */
#ifndef SHOW_H
#define SHOW_H

#include <pawl/core/array.h>
#include <pawl/match3.h>
#include <pawl/render/tween.h>

/* Seconds, or cells a second. */
#define SWAP_TIME 0.15f
#define POP_TIME 0.2f
#define COMBINE_TIME 0.55f
#define POPPER_CHARGE 0.22f
#define POPPER_SPEED 17.0f
#define FUSE_TIME 0.3f
#define RICE_CHARGE 0.3f
#define RICE_GRIP 0.28f
#define GONG_CHARGE 0.7f
#define WAVE_SPEED 11.0f
#define TAKE_OFF_TIME 0.18f
#define FLIGHT_TIME 0.5f

typedef enum CueKind {
    /* These change the drawn board when they start. */
    CUE_MOVE,    /* the piece glides to `event.cell` */
    CUE_SPAWN,   /* a piece enters from `other` */
    CUE_CLEAR,   /* it goes, shrinking towards `other` */
    CUE_MAKE,    /* it becomes a special */
    CUE_REPLACE, /* a new piece takes the place of the one at `event.cell` */
    CUE_BREAK,   /* a scooter drives off */
    CUE_SPEND,   /* a move is spent */
    CUE_COUNT,   /* a cleared tile or scooter is counted */
    /* These are only seen and heard. */
    CUE_REFUSE, /* a swap that makes no match */
    CUE_MATCH,
    CUE_COMBINE, /* the specials `event.tile` and `event.type` meet between `cell` and `from` */
    CUE_EFFECT,
    CUE_GRIP,    /* sticky rice at `other` takes hold of the piece */
    CUE_DELIVER, /* a wanted tile flies to its counter */
    CUE_LAND,
    CUE_PRAISE, /* for a turn of `event.pass` passes */
    CUE_NOTICE, /* no moves, or too long a cascade if `event.kind` says so */
    CUE_SHUFFLE,
} CueKind;

typedef struct Cue {
    CueKind kind;
    float age; /* negative until it starts */
    float duration;
    PawlTurnEvent event;
    PawlVec2 other;
    PawlEase ease;
    float ceiling; /* for a spawn: nothing of it shows above this */
    bool started;
    float earlier_age; /* before the latest advance, for what happens part way through */
} Cue;

typedef struct Piece {
    uint32_t id;
    int tile;
    PawlBoardCell cell; /* where it is, or is going */
    PawlTween motion;
    float age; /* the time on `motion` */
    float ceiling;
} Piece;

/* Zeroed, it can be reset or freed. */
typedef struct Show {
    const PawlStage *stage;
    Piece pieces[PAWL_BOARD_MAX_CELLS];
    size_t piece_count;
    bool blockers[PAWL_BOARD_MAX_SIDE][PAWL_BOARD_MAX_SIDE];

    /* What the counters say. */
    uint32_t moves_left, blockers_left;
    uint32_t collected[PAWL_TILE_LAST_REGULAR + 1];

    PAWL_ARRAY(Cue) cues; /* in the order in which they start */
    float busy;           /* seconds until the pieces are at rest */
} Show;

/* Jumps to a position, as at the start of a game or after a seek. */
void show_reset(Show *show, const PawlStage *stage, const PawlBoard *board);
void show_free(Show *show);

/* These need a show that is not busy. They return false, doing nothing, if memory runs out. */
bool show_events(Show *show, PawlTurnEventList events);
bool show_refusal(Show *show, PawlSwap swap);
/* Drops the pieces in from above. */
bool show_deal(Show *show);

/* A cue stays in the list for at least the advance in which it starts. */
void show_advance(Show *show, float seconds);
bool show_busy(const Show *show);

/* NULL if there is none. */
const Piece *show_piece_at(const Show *show, PawlBoardCell cell);
uint32_t show_needed(const Show *show, size_t objective);

static inline PawlVec2 cell_centre(PawlBoardCell cell)
{
    return pawl_vec2(cell.column, cell.row);
}

static inline bool same_cell(PawlBoardCell a, PawlBoardCell b)
{
    return a.row == b.row && a.column == b.column;
}

static inline PawlVec2 piece_position(const Piece *piece)
{
    return pawl_tween_at(&piece->motion, piece->age);
}

/* Whether the latest advance took the cue past this age. */
static inline bool cue_passed(const Cue *cue, float age)
{
    return cue->earlier_age < age && cue->age >= age;
}

#endif
