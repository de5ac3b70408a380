/* The stages of a bake.
 *
 * Each brush is grown by the body's half width, which shrinks the body to a vertical line. The top
 * of a grown brush, less the grown brushes in the way, is then exactly where the body can stand. */
#ifndef PAWL_NAV_BAKE_H
#define PAWL_NAV_BAKE_H

#include "job.h"
#include "mesh.h"
#include "shapes.h"

#define EVERYWHERE ((Box){{INT32_MIN, INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX, INT32_MAX}})

typedef ARRAY(Rect) Rects;

/* A solid brush, or an obstacle. */
typedef struct Block {
    Box box;
    Surface top;
    uint32_t first_solid; /* its solids end where the next block's begin */
    int32_t firm_depth;   /* how far below the feet its top may be and still be under them */
    bool unsteady;        /* nothing is routed over its top */
} Block;

/* A grown block, or one part of it. */
typedef struct Solid {
    Rect rect;
    Surface top;
    bool walkable, of_obstacle;
} Solid;

typedef struct Patch {
    Rect rect;
    Surface top;
    uint32_t block;
    int32_t clear_to; /* nothing hangs over it below this height */
    bool brink;
    bool fresh; /* made by this bake, not kept from an earlier one */
} Patch;

/* A portal, before each of its areas has a copy. */
typedef struct Joint {
    uint32_t from, to;
    int32_t line, low, high;
    uint32_t link;
    uint8_t kind, axis;
    int8_t sign;
    bool corners_known;
    bool corner[2]; /* whether each end is one that bodies keep clear of */
} Joint;

/* What a mesh was made from, kept so that the parts round obstacles can be made again. */
typedef struct Sources {
    Block *blocks; /* with one more */
    Solid *solids;
    Patch *patches;
    Joint *joints;
    uint32_t block_count, joint_count;
} Sources;

typedef struct Bake {
    Job job;
    const PawlAllocator *mesh_allocator; /* the job's is for working room */
    size_t patch_limit;
    Box region;

    Block *blocks; /* with one more, for its `first_solid` */
    uint32_t block_count;
    uint32_t kept_blocks; /* the brushes of an earlier bake; the blocks after them are obstacles */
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

/* Zeroed room that the mesh keeps; NULL once the job has failed. */
void *pawl_bake_keep(Bake *bake, size_t count, size_t size);
/* Takes a class in hand. */
void pawl_bake_class(Bake *bake, PawlNavClass body);

/* The stages, in order. Each adds to what has been kept from an earlier bake. `unsteady` is NULL or
 * has one for each brush. */
void pawl_bake_blocks(Bake *bake, const PawlNavDesc *desc, const Block *kept, const bool *unsteady);
void pawl_bake_solids(Bake *bake);
/* Adds what the obstacles leave of a patch of an earlier bake. */
void pawl_bake_cut_patch(Bake *bake, Patch patch);
void pawl_bake_patches(Bake *bake);
void pawl_bake_areas(Bake *bake, Mesh *mesh);
/* `tree` is over the patches. */
void pawl_bake_joints(Bake *bake, const BoxTree *tree);
/* Gives the mesh, which has its areas, the joints as portals. */
void pawl_bake_portals(Bake *bake, Mesh *mesh);

/* Makes `mesh` what `baked`, which has its sources, is with the brushes of `obstacles` added. A
 * link that ends beside one is left out. */
void pawl_rebake(Bake *bake, const Mesh *baked, const PawlNavDesc *obstacles, const bool *unsteady,
                 Mesh *mesh);

#endif
