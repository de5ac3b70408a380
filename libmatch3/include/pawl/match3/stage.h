/* A stage: the immutable content of a match-3 game, read from JSON. */
#ifndef PAWL_MATCH3_STAGE_H
#define PAWL_MATCH3_STAGE_H

#include <pawl/core/issues.h>
#include <pawl/core/path.h>

PAWL_BEGIN_DECLS

#define PAWL_STAGE_VERSION 2 /* the newest that can be read */
#define PAWL_BOARD_MAX_SIDE 16
#define PAWL_BOARD_MAX_CELLS 256
#define PAWL_STAGE_MAX_ELEMENTS 16
#define PAWL_STAGE_MAX_HITS 9
#define PAWL_STAGE_MAX_PORTALS 16
#define PAWL_STAGE_STARS 3

/* From 0, with row 0 on top. */
typedef struct PawlBoardCell {
    int16_t row, column;
} PawlBoardCell;

/* What a cell holds. The numbers from 1 to PAWL_TILE_LAST_REGULAR are the regular types. */
enum {
    PAWL_TILE_BLOCKER = -2,
    PAWL_TILE_VOID = -1,
    PAWL_TILE_RANDOM = 0, /* only in a stage's map: drawn when the board is opened */
    PAWL_TILE_EMPTY = 0,  /* on a board: no tile could fall here */
    PAWL_TILE_LAST_REGULAR = 100,
    PAWL_TILE_ROW_POPPER = 101,
    PAWL_TILE_COLUMN_POPPER = 102,
    PAWL_TILE_STICKY_RICE = 103,
    PAWL_TILE_FIRECRACKER = 104,
    PAWL_TILE_DRAGON_FLY = 105,
    PAWL_TILE_FIRST_SPECIAL = PAWL_TILE_ROW_POPPER,
    PAWL_TILE_LAST_SPECIAL = PAWL_TILE_DRAGON_FLY,
    PAWL_SPECIAL_COUNT = PAWL_TILE_LAST_SPECIAL - PAWL_TILE_FIRST_SPECIAL + 1,
    PAWL_TILE_FIRST_ELEMENT = 110, /* a stage's elements are numbered from here, in its order */
    PAWL_TILE_LAST_ELEMENT = PAWL_TILE_FIRST_ELEMENT + PAWL_STAGE_MAX_ELEMENTS - 1,
};

static inline bool pawl_tile_is_regular(int tile)
{
    return tile >= 1 && tile <= PAWL_TILE_LAST_REGULAR;
}

static inline bool pawl_tile_is_special(int tile)
{
    return tile >= PAWL_TILE_FIRST_SPECIAL && tile <= PAWL_TILE_LAST_SPECIAL;
}

static inline bool pawl_tile_is_element(int tile)
{
    return tile >= PAWL_TILE_FIRST_ELEMENT && tile <= PAWL_TILE_LAST_ELEMENT;
}

/* All off, these are the classic rules; all on, the modern ones. */
typedef struct PawlStageRules {
    bool chain_reactions;       /* a special that an effect reaches fires */
    bool effects_hit_obstacles; /* blockers and elements */
    bool long_lines;            /* six or more make a Sticky Rice Bomb */
    bool tap_to_fire;           /* for a move */
    bool smart_dragon_fly;      /* it goes for what the stage needs */
    bool strong_combinations;
    bool finale; /* a win spends the moves left over on poppers */
} PawlStageRules;

typedef enum PawlStageLayer {
    PAWL_STAGE_LAYER_UNDER, /* beneath the tile, like jelly */
    PAWL_STAGE_LAYER_TILE,  /* in place of a tile, like a crate */
    PAWL_STAGE_LAYER_OVER,  /* around the tile, taking its hits, like a chain */
    PAWL_STAGE_LAYER_COUNT,
} PawlStageLayer;

enum {
    PAWL_HIT_BY_MATCH = 1,     /* a match that includes its cell */
    PAWL_HIT_BY_NEIGHBOUR = 2, /* a match in or beside its cell */
    PAWL_HIT_BY_EFFECT = 4,    /* a special, or an action */
    PAWL_HIT_BY_EXIT = 8,      /* coming to rest on an exit, which removes it whole */
};

/* Something on the board that the stage defines by its traits. */
typedef struct PawlStageElement {
    int id; /* from PAWL_TILE_FIRST_ELEMENT */
    const char *name;
    PawlStageLayer layer;
    int hits;            /* to remove a new one */
    unsigned damaged_by; /* PAWL_HIT_BY_ flags */
    /* In the tile layer, what it does itself. Over a tile, what it lets that tile do. */
    bool falls, swaps, matches;
    int type;        /* the regular type that one in the tile layer matches as, or 0 */
    bool spreads;    /* by a cell, after each move that hits none of its kind */
    uint32_t points; /* for each hit */
    const char *files[PAWL_STAGE_MAX_HITS]; /* the sprite, by hits left - 1; "" for none */
    const char *sound;                      /* a name for the game to look up, or "" */
    uint8_t map[PAWL_BOARD_MAX_SIDE][PAWL_BOARD_MAX_SIDE]; /* its hits at the start; 0: none */
} PawlStageElement;

/* A tile at `from` falls on to `to`, in place of the cell below. */
typedef struct PawlStagePortal {
    PawlBoardCell from, to;
} PawlStagePortal;

/* What enters some columns. */
typedef struct PawlStageSpawner {
    uint32_t columns;                             /* a bit for each */
    uint32_t weights[PAWL_TILE_LAST_REGULAR + 1]; /* by type; all 0: nothing enters */
    int element;                                  /* one to drop among the tiles, or 0 */
    uint32_t at_once;                             /* not while the board has this many */
    uint32_t every;                               /* at most one for each so many moves */
    uint32_t total;
} PawlStageSpawner;

typedef struct PawlTileType {
    int id;
    uint32_t weight;  /* 0 for a special */
    const char *file; /* the sprite, as the stage names it */
    const char *name; /* for people */
} PawlTileType;

/* A cell's backdrop. It has no effect on play. */
typedef struct PawlBedType {
    int id;
    const char *file;
} PawlBedType;

typedef enum PawlObjectiveKind {
    PAWL_OBJECTIVE_COLLECT, /* remove `target` of `tile` */
    PAWL_OBJECTIVE_CLEAR,   /* leave none of `tile`, of which there are `target` at the start */
    PAWL_OBJECTIVE_SCORE,   /* reach `target` points */
} PawlObjectiveKind;

typedef struct PawlObjective {
    int tile; /* a regular type or an element; 0 for a score */
    uint32_t target;
    PawlObjectiveKind kind;
} PawlObjective;

/* Only the library makes one. Any number of games and threads can share it. */
typedef struct PawlStage {
    const char *key, *name;
    int rows, columns;
    uint32_t moves;
    bool allow_initial_matches;
    const PawlTileType *tiles; /* a special that is not listed can still be made in play */
    const PawlBedType *beds;
    const PawlObjective *objectives;
    size_t tile_count, bed_count, objective_count;
    const char *blocker_file; /* NULL if the stage describes no blocker */
    /* By row and column. A void is -1 in both maps. Elements of the tile layer are here too. */
    int8_t tile_map[PAWL_BOARD_MAX_SIDE][PAWL_BOARD_MAX_SIDE];
    int32_t bed_map[PAWL_BOARD_MAX_SIDE][PAWL_BOARD_MAX_SIDE];
    uint64_t hash;    /* of all that affects play, so not of labels and sprites */
    const char *json; /* the text it was read from, ending with a zero byte */
    size_t json_size;

    int version; /* in version 1 all that follows is zero, but for the usual `exits` */
    PawlStageRules rules;
    bool diagonal_falls;
    const PawlStageElement *elements;
    const PawlStagePortal *portals;
    const PawlStageSpawner *spawners;
    size_t element_count, portal_count, spawner_count;
    bool exits[PAWL_BOARD_MAX_SIDE][PAWL_BOARD_MAX_SIDE];
    uint32_t stars[PAWL_STAGE_STARS]; /* the score for each; zeros if the stage gives none */
} PawlStage;

/* Both validate, add every fault to `issues` (which may be NULL), and return NULL if any of them is
 * an error. They keep no pointer to their input. */
PawlStage *pawl_stage_parse(const char *json, size_t size, const PawlAllocator *allocator,
                            PawlIssues *issues);
PawlStage *pawl_stage_load(const char *path, const PawlAllocator *allocator, PawlIssues *issues);
void pawl_stage_destroy(PawlStage *stage);

/* NULL if the stage does not list it. */
const PawlTileType *pawl_stage_tile_type(const PawlStage *stage, int id);
const PawlBedType *pawl_stage_bed_type(const PawlStage *stage, int id);
const PawlStageElement *pawl_stage_element(const PawlStage *stage, int id);
/* What people call a regular, special, blocker or element; "score" for 0. */
const char *pawl_stage_name_of(const PawlStage *stage, int id);

/* Opens boards from several seeds. Reports an error if none can start, a warning if some cannot. */
void pawl_stage_check_openings(const PawlStage *stage, PawlIssues *issues);
/* Reports an error for each blocker that nothing can ever break. */
void pawl_stage_check_blockers(const PawlStage *stage, PawlIssues *issues);
/* Reports an error for each objective that no play can meet. */
void pawl_stage_check_objectives(const PawlStage *stage, PawlIssues *issues);

/* Seeks a sprite in the stage's folder, and then in `fallback_folder`, which may be NULL. If it is
 * in neither, returns false and gives the first path. */
bool pawl_stage_find_sprite(const char *file, const char *folder, const char *fallback_folder,
                            PawlPath *path);
/* Warns of each sprite that is not found. */
void pawl_stage_check_sprites(const PawlStage *stage, const char *folder,
                              const char *fallback_folder, PawlIssues *issues);

PAWL_END_DECLS

#endif
