/* The broadphase of static colliders: a uniform grid, which for a flat level has one layer. A cell
 * lists the boxes that reach into it, four to a node, or holds a tree if it is crowded. So most
 * queries read a few short lists, and one in a far cluster costs no more than a tree search.
 * Colliders of triangles would be in many cells and must be searched once, so they have a tree. */
#ifndef PAWL_PHYSICS_STATICS_H
#define PAWL_PHYSICS_STATICS_H

#include "surface.h"
#include "tables/rows.h"

enum { MAX_LISTED = 64 }; /* a cell with more gets a tree */

typedef struct Cell {
    uint32_t first; /* of the nodes to start from */
    uint16_t count;
    bool is_tree;
} Cell;

/* What a ray reads of a hull, in few cache lines. `planes` is NULL for other shapes and for clip,
 * which take the general path. */
typedef struct Faces {
    const PlaneGroup *planes;
    PawlVec3 centre;
    uint32_t groups;
} Faces;

struct PawlStatics {
    Box bounds;
    Vec cell_size, cells_per_metre;
    Vec last_cell; /* its place on each axis */
    Mask strides;  /* from a cell to the next on each axis */
    Cell *cells;
    Node *nodes;
    Faces *faces; /* by id; NULL if all are boxes */
    ColliderRow *colliders;
    Hull *hulls; /* of the convex colliders, each with its centre at 0 */
    Surface *surfaces;
    Node *surface_nodes; /* NULL if there are none */
    uint32_t surface_count;
    float margin; /* a collider is listed in each cell that it comes this near */
    uint32_t count;
    uint32_t common_mask; /* the bits that every collider's mask has */
    uint32_t all_layers;  /* the bits that any collider's layer has */
    uint64_t hash;
    void *node_memory;
    const PawlAllocator *allocator;
    PawlArena hull_memory;
};

typedef struct CellRange {
    Mask first, last;
} CellRange;

/* Runs the statement after it for each cell `x`, `y`, `z` of a CellRange. */
#define EACH_CELL(range)                                                                           \
    for (int32_t y = (range).first[Y]; y <= (range).last[Y]; y++)                                  \
        for (int32_t z = (range).first[Z]; z <= (range).last[Z]; z++)                              \
            for (int32_t x = (range).first[X]; x <= (range).last[X]; x++)

/* The place of the nearest cell. */
HOT Mask cell_at(const PawlStatics *statics, Vec point)
{
    Vec place = (point - statics->bounds.low) * statics->cells_per_metre;
    return __builtin_convertvector(vec_min(vec_max(place, VEC_ZERO), statics->last_cell), Mask);
}

HOT Cell *cell_of(const PawlStatics *statics, int32_t x, int32_t y, int32_t z)
{
    return &statics->cells[x + y * statics->strides[Y] + z * statics->strides[Z]];
}

HOT CellRange cells_under(const PawlStatics *statics, Box box)
{
    return (CellRange){cell_at(statics, box.low), cell_at(statics, box.high)};
}

HOT const Surface *surface_of(const PawlStatics *statics, const ColliderRow *row)
{
    return &statics->surfaces[row->content];
}

HOT Box listed_box(const PawlStatics *statics, const ColliderRow *row)
{
    return box_grown(collider_box(row), statics->margin);
}

/* The fractions between which the cast is within the grid. False if it never is. */
HOT bool clip_to_grid(const PawlStatics *statics, const Cast *cast, Vec origin, Vec half,
                      float *enter, float *leave)
{
    Vec low = (statics->bounds.low - half - origin) * cast->inverse_of_motion;
    Vec high = (statics->bounds.high + half - origin) * cast->inverse_of_motion;
    /* The fourth lanes are 0, and stand for the cast's own two ends. */
    *enter = largest_lane(vec_min(low, high))[0];
    *leave = smallest_lane(vec_max(low, high) + (Vec){0, 0, 0, 1})[0];
    return *enter <= *leave;
}

/* Lays out the grid over `colliders`. False if memory runs out. */
bool pawl_statics_build_grid(PawlStatics *statics);
/* As pawl_tree_gather; each collider comes once. `ids` needs room for each twice, because a cell's
 * list is written whole before its repeats are dropped. */
uint32_t *pawl_statics_gather(const PawlStatics *statics, Box box, uint32_t mask, uint32_t *ids);
/* Visits, perhaps more than once, all in the grid that a box of half extents `half` may hit. */
void pawl_statics_cast(const PawlStatics *statics, Cast *cast, Vec origin, Vec motion, Vec half);

#endif
