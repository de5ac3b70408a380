/* The broadphase of colliders that are not static: a cache, which no result depends on. Each has a
 * roomy box in a tree, so most moves and most restores change nothing here. */
#ifndef PAWL_PHYSICS_INDEX_H
#define PAWL_PHYSICS_INDEX_H

#include "rows.h"
#include "tree.h"

typedef enum TreeKind { TREE_NONE, TREE_SOLIDS /* and ghosts */, TREE_TRIGGERS } TreeKind;

typedef struct Leaf {
    Box box;
    uint32_t layers;
    uint32_t place;   /* 4 * node + lane, in the tree `planted` */
    uint8_t wanted;   /* TreeKind */
    uint8_t planted;  /* TreeKind */
    bool queued;      /* the trees have yet to hear of a change */
    bool unannounced; /* and so have the bodies' lists of neighbours */
} Leaf;

typedef struct Tree {
    Node *nodes;
    uint32_t *parents; /* each node's place */
    uint32_t node_count;
    uint32_t changes_left; /* before it is rebuilt; 0: it must be */
} Tree;

typedef struct Index {
    Tree trees[3]; /* by TreeKind */
    Leaf *leaves;
    TreeItem *items;
    uint32_t *queue, *unannounced;
    uint32_t queued_count, unannounced_count;
    uint32_t slots; /* no later leaf has been used */
    uint32_t node_capacity;
    bool restored; /* any row may have changed */
    const PawlTable *colliders;
} Index;

/* Check `arena->failed` afterwards. */
void pawl_index_init(Index *index, const PawlTable *colliders, PawlArena *arena);
/* Call after a row's place, size, role or layer has changed, or it has been added or removed. */
void pawl_index_update(Index *index, uint32_t slot);
/* Gives a leaf a new box that holds `box`, with room to go on by `motion`. */
void pawl_index_refit(Index *index, uint32_t slot, Box box, Vec motion);
void pawl_index_catch_up(Index *index);

HOT void index_cover(Index *index, uint32_t slot, Box box, Vec motion)
{
    if (!box_holds(index->leaves[slot].box, box)) {
        pawl_index_refit(index, slot, box, motion);
    }
}

HOT const Tree *index_tree(Index *index, TreeKind kind)
{
    if (index->restored || index->queued_count > 0) {
        pawl_index_catch_up(index);
    }
    return &index->trees[kind];
}

HOT bool tree_has_layers(const Tree *tree, uint32_t mask)
{
    return mask_bits((tree->nodes[0].layers & mask_lanes(mask)) == 0) != 15;
}

HOT uint32_t *index_gather(Index *index, TreeKind kind, Box box, uint32_t mask, uint32_t *ids)
{
    const Tree *tree = index_tree(index, kind);
    return tree_has_layers(tree, mask) ? pawl_tree_gather(tree->nodes, 0, 1, box, mask, ids) : ids;
}

#endif
