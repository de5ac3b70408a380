/* A tree of boxes, for finding the few among many. */
#ifndef PAWL_SCENE_TREE_H
#define PAWL_SCENE_TREE_H

#include "list.h"
#include "vector.h"

enum { TREE_DEPTH = 40 };

typedef struct TreeItem {
    PawlBounds bounds;
    uint32_t index;
} TreeItem;

typedef struct TreeNode {
    PawlBounds bounds;
    uint32_t first; /* of a leaf's items, or of a branch's two children */
    uint32_t count; /* 0: a branch */
} TreeNode;

/* Fill `items`, then build. The root is node 0. */
typedef struct Tree {
    LIST(TreeItem) items;
    LIST(TreeNode) nodes;
} Tree;

/* On failure the tree finds nothing. */
bool pawl_scene_tree_build(Tree *tree, const PawlAllocator *allocator);
void pawl_scene_tree_free(Tree *tree, const PawlAllocator *allocator);

/* Yields the index of each item for which `test` holds, as it must for any box around such an item.
 */
typedef struct TreeSearch {
    const Tree *tree;
    bool (*test)(const void *user, PawlBounds bounds); /* NULL: it touches `region` */
    const void *user;
    PawlBounds region;
    uint32_t index;
    uint32_t first, left, depth, stack[TREE_DEPTH];
} TreeSearch;

static inline TreeSearch tree_search(const Tree *tree, PawlBounds region)
{
    return (TreeSearch){tree, .region = region, .depth = tree->nodes.count > 0};
}

static inline TreeSearch tree_search_by(const Tree *tree, bool (*test)(const void *, PawlBounds),
                                        const void *user)
{
    return (TreeSearch){tree, test, user, .depth = tree->nodes.count > 0};
}

/* Of items in one place, later ones tend to come first. */
bool pawl_scene_tree_next(TreeSearch *search);

#endif
