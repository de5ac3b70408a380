/* The level's floors are cut into convex patches, each within one square of a grid and free of
 * walls, so that seeing a patch gives away nothing behind one. A patch is seen once a ray from the
 * eye reaches its middle. Patches are a cache, made a block of squares at a time as the player
 * comes near; what has been seen is a list of spots, which is also what a save holds. */
#ifndef PAWL_BRIDGE_AUTOMAP_INTERNAL_H
#define PAWL_BRIDGE_AUTOMAP_INTERNAL_H

#include <pawl/bridge/automap.h>
#include <pawl/core.h>
#include <pawl/game.h>

#define SQUARE_SIDE 2.0f
#define SQUARES_ACROSS_BLOCK 4
#define BLOCK_SIDE (SQUARE_SIDE * SQUARES_ACROSS_BLOCK)
#define FURTHEST_BLOCK ((int)(PAWL_MAX_COORDINATE / BLOCK_SIDE) + 1)
#define MAX_OUTLINE_CORNERS 16

/* A flat, convex polygon, clockwise on the map. */
typedef struct Outline {
    PawlVec3 corners[MAX_OUTLINE_CORNERS];
    uint32_t count;
} Outline;

typedef enum MarkKind {
    MARK_WALL,
    MARK_DOOR,
    MARK_LIQUID,
    MARK_PLATFORM,
    MARK_KEY,
    MARK_EXIT
} MarkKind;

typedef struct Solid {
    PawlConvex convex;
    const struct Mark *owner; /* NULL for the level's own brushes */
} Solid;

typedef PAWL_ARRAY(Solid) Solids;

/* An entity of the level that the map shows, or that shapes its floors. */
typedef struct Mark {
    uint32_t def;
    MarkKind kind;
    const char *key; /* the colour that it needs or gives, or NULL */
    bool harms;
    bool disguised; /* it passes for a wall until it has been seen to move */
    bool seen;
    PawlBounds bounds; /* where the level puts it, like its solids */
    Solid *solids;
    uint32_t solid_count;
} Mark;

typedef struct Edge {
    PawlVec2 from, to; /* x and z */
    bool is_wall;      /* otherwise a step or a drop */
    const Mark *owner; /* of the wall, or NULL */
} Edge;

typedef struct Patch {
    PawlVec3 middle, normal;
    uint32_t first_corner, corner_count, first_edge, edge_count; /* in its block */
    const Mark *liquid;                                          /* over it, or NULL */
    bool is_ground;                                              /* a terrain or a mesh */
    bool seen;
} Patch;

/* A place in a block, to a quarter of a metre across and half a metre up, in 24 bits. */
typedef uint32_t Spot;

typedef struct Block {
    int x, z;
    PAWL_ARRAY(Spot) seen;
    bool planned; /* the rest has been made */
    PAWL_ARRAY(Patch) patches;
    PAWL_ARRAY(PawlVec2) corners;
    PAWL_ARRAY(Edge) edges;
} Block;

struct PawlAutomap {
    const PawlSim *sim;
    const PawlAllocator *allocator;
    PawlArena arena;
    Mark *marks; /* in the order of their defs */
    uint32_t mark_count;
    Solids veils;                               /* what hides the view, but stops no ray */
    PAWL_ARRAY(Block) blocks;                   /* by z, and then by x */
    uint32_t next_block, next_patch, next_mark; /* where looking goes on */
};

static inline int block_at(float coordinate)
{
    return (int)floorf(pawl_clamp(coordinate / BLOCK_SIDE, -FURTHEST_BLOCK, FURTHEST_BLOCK));
}

/* Each file calls only those that are listed before it. */

/* outline.c */
/* The upright box's cross-section with the plane through `point`, whose normal must point up. */
Outline pawl_outline_on_plane(PawlBounds box, PawlVec3 point, PawlVec3 normal);
/* The part that is inside one side of the solid, or outside it, when it is raised by `lift`. */
Outline pawl_outline_clip(const Outline *outline, const PawlConvex *solid, uint32_t side,
                          float lift, bool inside);
/* The part that is inside all its sides. */
Outline pawl_outline_within(const Outline *outline, const PawlConvex *solid, float lift);
/* True of one too small to show. */
bool pawl_outline_is_empty(const Outline *outline);
/* That of a long strip, and half that of a square. */
float pawl_outline_width(const Outline *outline);

/* marks.c */
/* Whether a brush is drawn so that it looks like a wall or floor. */
bool pawl_automap_is_drawn(const PawlLevel *level, const PawlBrush *brush);
/* Its planes go in the arena. False if it has no volume, or memory ran out. */
bool pawl_automap_solid(const PawlBrush *brush, PawlArena *arena, Solid *solid);
/* Fills in `marks` and `veils`. False if out of memory. */
bool pawl_automap_find_marks(PawlAutomap *map);

/* floor_plan.c */
Spot pawl_automap_spot(const Block *block, PawlVec3 point);
/* Makes the block's patches, unless it has them. Without memory some are left out. */
void pawl_automap_plan(const PawlAutomap *map, Block *block);

/* automap.c */
/* Adds it if it is new, which moves the others. NULL if out of memory. */
Block *pawl_automap_block(PawlAutomap *map, int x, int z);

#endif
