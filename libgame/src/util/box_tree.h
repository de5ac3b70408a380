/* A static bounding volume hierarchy, four wide, over boxes in whole millimetres. */
#ifndef PAWL_UTIL_BOX_TREE_H
#define PAWL_UTIL_BOX_TREE_H

#include <pawl/core/allocator.h>

enum { TREE_FAN = 4, TREE_MAX_DEPTH = 16 };

typedef struct Box {
    int32_t min[3], max[3]; /* x, z, y: the first two are a Rect's axes */
} Box;

static inline bool boxes_touch(Box a, Box b)
{
    return (a.min[0] <= b.max[0]) & (b.min[0] <= a.max[0]) & (a.min[1] <= b.max[1]) &
           (b.min[1] <= a.max[1]) & (a.min[2] <= b.max[2]) & (b.min[2] <= a.max[2]);
}

typedef int32_t Lanes __attribute__((vector_size(4 * TREE_FAN)));

typedef struct TreeNode {
    Lanes min[3], max[3];
} TreeNode;

/* Level 0 holds the items; the children of slot `s` are the next level down's node `s`. */
typedef struct BoxTree {
    TreeNode *nodes;
    uint32_t level_start[TREE_MAX_DEPTH];
    uint32_t depth, node_count;
} BoxTree;

/* Fills `order` with the indices of `boxes` along a curve that keeps neighbours together. */
bool pawl_box_order(const Box *boxes, uint32_t count, uint32_t *order,
                    const PawlAllocator *allocator);
/* The tree is quick when boxes that are near in the array are near in space. */
bool pawl_box_tree_build(BoxTree *tree, const Box *boxes, uint32_t count,
                         const PawlAllocator *allocator);
void pawl_box_tree_free(BoxTree *tree, const PawlAllocator *allocator);

/* Visits, in ascending order, the items that overlap or touch a box. */
typedef struct TreeWalk {
    const BoxTree *tree;
    TreeNode box;
    uint64_t pending; /* TREE_FAN bits a level, the current level lowest */
    uint32_t node, level;
} TreeWalk;

static inline uint32_t tree_hits(const TreeNode *node, const TreeNode *box)
{
    Lanes apart = (node->min[0] > box->max[0]) | (box->min[0] > node->max[0]) |
                  (node->min[1] > box->max[1]) | (box->min[1] > node->max[1]) |
                  (node->min[2] > box->max[2]) | (box->min[2] > node->max[2]);
    Lanes bits = ~apart & (Lanes){1, 2, 4, 8};
    bits |= __builtin_shufflevector(bits, bits, 2, 3, 0, 1);
    bits |= __builtin_shufflevector(bits, bits, 1, 0, 3, 2);
    return (uint32_t)bits[0];
}

static inline TreeWalk tree_walk(const BoxTree *tree, Box box)
{
    TreeWalk walk = {.tree = tree, .level = tree->depth - 1};
    for (int axis = 0; axis < 3; axis++) {
        walk.box.min[axis] = (Lanes){0} + box.min[axis];
        walk.box.max[axis] = (Lanes){0} + box.max[axis];
    }
    walk.pending = tree_hits(&tree->nodes[tree->level_start[walk.level]], &walk.box);
    return walk;
}

static inline bool tree_next(TreeWalk *walk, uint32_t *item)
{
    while (walk->pending) {
        uint32_t bit = (uint32_t)__builtin_ctzll(walk->pending);
        uint32_t shift = bit - bit % TREE_FAN;
        walk->pending = (walk->pending & (walk->pending - 1)) >> shift;
        walk->level += shift / TREE_FAN;
        walk->node >>= shift / 2;
        uint32_t slot = walk->node * TREE_FAN + bit % TREE_FAN;
        if (walk->level == 0) {
            *item = slot;
            return true;
        }
        walk->level--;
        walk->node = slot;
        const TreeNode *child = &walk->tree->nodes[walk->tree->level_start[walk->level] + slot];
        walk->pending = walk->pending << TREE_FAN | tree_hits(child, &walk->box);
    }
    return false;
}

#endif
