/* The stages of a bake.
 *
 * Each brush is grown by the body's half width, which shrinks the body to a vertical line. The top
 * of a grown brush, less the grown brushes in the way, is then exactly where the body can stand. */
#ifndef PAWL_NAV_BAKE_H
#define PAWL_NAV_BAKE_H

#include "job.h"
#include "mesh.h"
#include "shapes.h"

typedef ARRAY(Rect) Rects;

/* A solid brush. */
typedef struct Block {
    Box box;
    Surface top;
    uint32_t first_solid; /* its solids end where the next block's begin */
    int32_t firm_depth;   /* how far below the feet its top may be and still be under them */
} Block;

/* A grown block, or one part of it. */
typedef struct Solid {
    Rect rect;
    Surface top;
    bool walkable;
} Solid;

typedef struct Patch {
    Rect rect;
    Surface top;
    uint32_t block;
    int32_t clear_to; /* nothing hangs over it below this height */
    bool brink;
} Patch;

/* A portal, before each of its areas has a copy. */
typedef struct Joint {
    uint32_t from, to;
    int32_t line, low, high;
    uint32_t link;
    uint8_t kind, axis;
    int8_t sign;
} Joint;

typedef struct Bake {
    Job job;
    size_t patch_limit;
    Box region;

    Block *blocks; /* with one more, for its `first_solid` */
    uint32_t block_count;
    BoxTree block_tree;

    /* The class in hand. */
    PawlNavClass body;
    int32_t radius, height, step, drop;
    ARRAY(Solid) solids;
    ARRAY(Patch) patches;
    ARRAY(Joint) joints;
    Rects cutters, pieces, supports, brinks, firm;
} Bake;

/* Appends to `out` rectangles that cover `rect` less `cutters`, which is left as it was. */
void pawl_bake_carve(Bake *bake, Rect rect, Rects *cutters, Rects *out);

void pawl_bake_blocks(Bake *bake, const PawlNavDesc *desc);
void pawl_bake_solids(Bake *bake);
void pawl_bake_patches(Bake *bake);
/* `tree` is over the patches. */
void pawl_bake_joints(Bake *bake, const BoxTree *tree);
/* Gives the mesh, which has its areas, the joints as portals. */
void pawl_bake_portals(Bake *bake, Mesh *mesh);

#endif
