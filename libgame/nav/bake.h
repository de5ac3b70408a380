/* The stages of a bake.
 *
 * Each brush is grown by the body's half width, which shrinks the body to a vertical line. The top
 * of a grown brush, less the grown brushes in the way, is then exactly where the body can stand. */
#ifndef PAWL_NAV_BAKE_H
#define PAWL_NAV_BAKE_H

#include "mesh.h"
#include "shapes.h"

#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        size_t count, capacity;                                                                    \
    }

/* Appends, unless memory runs out, which fails the bake. */
#define PUSH(bake, array, ...)                                                                     \
    do {                                                                                           \
        if ((array).count < (array).capacity ||                                                    \
            pawl_bake_grow(bake, &(array).items, &(array).capacity, sizeof *(array).items)) {      \
            (array).items[(array).count] = __VA_ARGS__;                                            \
            (array).count++;                                                                       \
        }                                                                                          \
    } while (0)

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
    const PawlAllocator *allocator;
    PawlError *error;
    bool failed;
    int64_t work_left; /* so that a few brushes cannot ask for any amount of time */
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

bool pawl_bake_grow(Bake *bake, void *items, size_t *capacity, size_t size);
/* Zeroed; NULL fails the bake. */
void *pawl_bake_alloc(Bake *bake, size_t count, size_t size);
void pawl_bake_refuse_tangle(Bake *bake);

/* False once the bake has failed. */
static inline bool bake_spend(Bake *bake, size_t work)
{
    bake->work_left -= (int64_t)work;
    if (bake->work_left < 0) {
        pawl_bake_refuse_tangle(bake);
    }
    return !bake->failed;
}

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
