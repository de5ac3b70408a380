/* A stage: the immutable content of a match-3 game, read from JSON. */
#ifndef PAWL_MATCH3_STAGE_H
#define PAWL_MATCH3_STAGE_H

#include <pawl/core/issues.h>
#include <pawl/core/path.h>

PAWL_BEGIN_DECLS

#define PAWL_STAGE_VERSION 1
#define PAWL_BOARD_MAX_SIDE 16
#define PAWL_BOARD_MAX_CELLS 256

/* What a cell holds. The numbers from 1 to PAWL_TILE_LAST_REGULAR are the regular types. */
enum {
    PAWL_TILE_BLOCKER = -2,
    PAWL_TILE_VOID = -1,
    PAWL_TILE_RANDOM = 0, /* only in a stage's map: drawn when the board is opened */
    PAWL_TILE_LAST_REGULAR = 100,
    PAWL_TILE_ROW_POPPER = 101,
    PAWL_TILE_COLUMN_POPPER = 102,
    PAWL_TILE_STICKY_RICE = 103,
    PAWL_TILE_FIRECRACKER = 104,
    PAWL_TILE_DRAGON_FLY = 105,
    PAWL_TILE_FIRST_SPECIAL = PAWL_TILE_ROW_POPPER,
    PAWL_TILE_LAST_SPECIAL = PAWL_TILE_DRAGON_FLY,
    PAWL_SPECIAL_COUNT = PAWL_TILE_LAST_SPECIAL - PAWL_TILE_FIRST_SPECIAL + 1,
};

static inline bool pawl_tile_is_regular(int tile)
{
    return tile >= 1 && tile <= PAWL_TILE_LAST_REGULAR;
}

static inline bool pawl_tile_is_special(int tile)
{
    return tile >= PAWL_TILE_FIRST_SPECIAL && tile <= PAWL_TILE_LAST_SPECIAL;
}

typedef struct PawlTileType {
    int id;
    uint32_t weight;  /* 0 for a special */
    const char *file; /* the sprite, as the stage names it */
} PawlTileType;

/* A cell's backdrop. It has no effect on play. */
typedef struct PawlBedType {
    int id;
    const char *file;
} PawlBedType;

typedef struct PawlObjective {
    int tile; /* the regular type to collect */
    uint32_t target;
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
    /* By row and column. A void is -1 in both maps. */
    int8_t tile_map[PAWL_BOARD_MAX_SIDE][PAWL_BOARD_MAX_SIDE];
    int32_t bed_map[PAWL_BOARD_MAX_SIDE][PAWL_BOARD_MAX_SIDE];
    uint64_t hash;    /* of all that affects play, so not of labels and sprites */
    const char *json; /* the text it was read from, ending with a zero byte */
    size_t json_size;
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

/* Opens boards from several seeds. Reports an error if none can start, a warning if some cannot. */
void pawl_stage_check_openings(const PawlStage *stage, PawlIssues *issues);
/* Reports an error for each blocker that no match can ever be made beside. */
void pawl_stage_check_blockers(const PawlStage *stage, PawlIssues *issues);

/* Seeks a sprite in the stage's folder, and then in `fallback_folder`, which may be NULL. If it is
 * in neither, returns false and gives the first path. */
bool pawl_stage_find_sprite(const char *file, const char *folder, const char *fallback_folder,
                            PawlPath *path);
/* Warns of each sprite that is not found. */
void pawl_stage_check_sprites(const PawlStage *stage, const char *folder,
                              const char *fallback_folder, PawlIssues *issues);

PAWL_END_DECLS

#endif
