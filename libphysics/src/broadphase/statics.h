/* The broadphase of static colliders: a uniform grid over x and z. A cell lists the boxes that
 * reach into it, four to a node, or holds a tree if it is crowded. So a query in a flat level
 * reads a few short lists, and one in a tower or a far cluster costs no more than a tree search. */
#ifndef PAWL_PHYSICS_STATICS_H
#define PAWL_PHYSICS_STATICS_H

#include "tables/rows.h"
#include "tree.h"

typedef struct Cell {
    uint32_t first, end; /* the nodes to start from */
} Cell;

struct PawlStatics {
    Box bounds;
    float cell_size, cells_per_metre;
    float margin; /* a collider is listed in each cell that it comes this near */
    int32_t columns, rows;
    Cell *cells;
    Node *nodes;
    ColliderRow *colliders;
    Hull *hulls; /* of the convex colliders, each with its centre at 0 */
    uint32_t count;
    uint32_t common_mask; /* the bits that every collider's mask has */
    uint64_t hash;
    void *node_memory;
    const PawlAllocator *allocator;
    PawlArena hull_memory;
};

typedef struct CellRange {
    int32_t first_column, last_column, first_row, last_row;
} CellRange;

/* Lanes X and Z are the column and row of the nearest cell. */
HOT Mask cell_at(const PawlStatics *statics, Vec point)
{
    Vec place = (point - statics->bounds.low) * statics->cells_per_metre;
    Vec last = {(float)(statics->columns - 1), 0, (float)(statics->rows - 1)};
    return __builtin_convertvector(vec_min(vec_max(place, VEC_ZERO), last), Mask);
}

HOT CellRange cells_under(const PawlStatics *statics, Box box)
{
    Mask first = cell_at(statics, box.low);
    Mask last = cell_at(statics, box.high);
    return (CellRange){first[X], last[X], first[Z], last[Z]};
}

HOT Box listed_box(const PawlStatics *statics, const ColliderRow *row)
{
    return box_grown(collider_box(row), statics->margin);
}

/* As pawl_tree_gather; each collider comes once. `ids` needs room for each twice, because a cell's
 * list is written whole before its repeats are dropped. */
uint32_t *pawl_statics_gather(const PawlStatics *statics, Box box, uint32_t mask, uint32_t *ids);
/* Visits, perhaps more than once, all that a box of half extents `half` may hit. */
void pawl_statics_cast(const PawlStatics *statics, Cast *cast, Vec origin, Vec motion, Vec half);
/* A faster cast, for a ray that is filtered only by layers. It visits only colliders that are
 * not boxes. Returns the nearest box that the ray hits from outside within the limit, and writes
 * its bounds; ID_NONE if there is none. */
uint32_t pawl_statics_ray(const PawlStatics *statics, Cast *cast, Vec origin, Vec motion, Box *box);

#endif
