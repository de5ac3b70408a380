/* The broadphase of colliders that are not static: one bounding volume hierarchy for solids and
 * ghosts, and one for triggers. It is a cache, and no result depends on its contents.
 *
 * Each collider has a proxy with a fat box, so most moves and most restores change nothing here.
 * A proxy whose collider leaves its box is queued, and the next query flushes the queue: it
 * refits the proxy's ancestors, or inserts a new proxy where it enlarges the tree least.
 * Refitting wears a tree out, so after a budget of changes it is rebuilt. */
#ifndef PAWL_PHYSICS_BROADPHASE_H
#define PAWL_PHYSICS_BROADPHASE_H

#include "tables/rows.h"
#include "tree.h"

typedef enum TreeKind { TREE_NONE, TREE_SOLIDS /* and ghosts */, TREE_TRIGGERS } TreeKind;

typedef struct Proxy {
    Box box;
    uint32_t layers;
    uint32_t place;       /* 4 * node + lane, in `current_tree` */
    uint8_t wanted_tree;  /* TreeKind */
    uint8_t current_tree; /* TreeKind */
    bool queued;          /* it has changed since the last flush */
    bool moved;           /* it has changed since bodies' neighbour lists were checked */
} Proxy;

typedef struct Tree {
    Node *nodes;
    uint32_t *parents; /* for each node, 4 * its parent + its lane there */
    uint32_t node_count;
    uint32_t changes_left; /* before it is rebuilt; 0: at the next flush */
} Tree;

typedef struct Broadphase {
    Tree trees[3]; /* by TreeKind */
    Proxy *proxies;
    TreeItem *items;
    uint32_t *queue, *moved;
    uint32_t queued_count, moved_count;
    uint32_t slots; /* one past the last proxy ever used */
    uint32_t node_capacity;
    bool restored; /* any row may have changed */
    const PawlTable *colliders;
} Broadphase;

/* Check `arena->failed` afterwards. */
void pawl_broadphase_init(Broadphase *broadphase, const PawlTable *colliders, PawlArena *arena);
/* Call after a row's place, size, role or layer has changed, or it has been added or removed. */
void pawl_broadphase_update(Broadphase *broadphase, uint32_t slot);
/* Gives a proxy a new fat box around `box`, stretched in the direction of `motion`. */
void pawl_broadphase_refit(Broadphase *broadphase, uint32_t slot, Box box, Vec motion);
void pawl_broadphase_flush(Broadphase *broadphase);

/* Makes sure that the proxy's fat box contains `box`. */
HOT void broadphase_cover(Broadphase *broadphase, uint32_t slot, Box box, Vec motion)
{
    if (!box_holds(broadphase->proxies[slot].box, box)) {
        pawl_broadphase_refit(broadphase, slot, box, motion);
    }
}

HOT const Tree *broadphase_tree(Broadphase *broadphase, TreeKind kind)
{
    if (broadphase->restored || broadphase->queued_count > 0) {
        pawl_broadphase_flush(broadphase);
    }
    return &broadphase->trees[kind];
}

HOT bool tree_has_layers(const Tree *tree, uint32_t mask)
{
    return mask_bits((tree->nodes[0].layers & mask_lanes(mask)) == 0) != 15;
}

HOT uint32_t *broadphase_gather(Broadphase *broadphase, TreeKind kind, Box box, uint32_t mask,
                                uint32_t *ids)
{
    const Tree *tree = broadphase_tree(broadphase, kind);
    return tree_has_layers(tree, mask) ? pawl_tree_gather(tree->nodes, 0, 1, box, mask, ids) : ids;
}

#endif
