/* A bounding volume hierarchy of boxes, split at the median of the longest axis. */
#ifndef PAWL_GEOMETRY_BVH_H
#define PAWL_GEOMETRY_BVH_H

#include "vector.h"

#include <pawl/core/array.h>

enum { BVH_DEPTH = 40 };

typedef struct BvhItem {
    PawlBounds bounds;
    uint32_t index;
} BvhItem;

typedef struct BvhNode {
    PawlBounds bounds;
    uint32_t first; /* of a leaf's items, or of a branch's two children */
    uint32_t count; /* 0: a branch */
} BvhNode;

/* Fill `items`, then build. The root is node 0. */
typedef struct Bvh {
    PAWL_ARRAY(BvhItem) items;
    PAWL_ARRAY(BvhNode) nodes;
} Bvh;

/* On failure the tree finds nothing. */
bool pawl_scene_bvh_build(Bvh *bvh, const PawlAllocator *allocator);
void pawl_scene_bvh_free(Bvh *bvh, const PawlAllocator *allocator);

/* Yields the index of each item that passes `test`. If a box passes, so must any box around it. */
typedef struct BvhSearch {
    const Bvh *bvh;
    bool (*test)(const void *user, PawlBounds bounds); /* NULL: it touches `region` */
    const void *user;
    PawlBounds region;
    uint32_t index;
    uint32_t first, left, depth, stack[BVH_DEPTH];
} BvhSearch;

static inline BvhSearch bvh_search(const Bvh *bvh, PawlBounds region)
{
    return (BvhSearch){bvh, .region = region, .depth = bvh->nodes.count > 0};
}

static inline BvhSearch bvh_search_by(const Bvh *bvh, bool (*test)(const void *, PawlBounds),
                                      const void *user)
{
    return (BvhSearch){bvh, test, user, .depth = bvh->nodes.count > 0};
}

/* Of items in one place, later ones tend to come first. */
bool pawl_scene_bvh_next(BvhSearch *search);

/* Where among `items` the one just found is. It falls as a search goes on. */
static inline uint32_t bvh_position(const BvhSearch *search)
{
    return search->first + search->left;
}

#endif
