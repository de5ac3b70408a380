/* A four-way bounding volume hierarchy. A node holds four boxes, one in each SIMD lane, which
 * are tested together. Static and moving colliders both use it. */
#ifndef PAWL_PHYSICS_TREE_H
#define PAWL_PHYSICS_TREE_H

#include "geometry/vec.h"

/* An id is a static collider's index, or ID_MOVING and a slot; so ids sort in slot order. */
#define ID_MOVING 0x20000000u
#define ID_NONE 0x3FFFFFFFu
/* A lane holds an id or, with LANE_BRANCH, a node's index. LANE_LOOSE says that the lane's box
 * is only a bound; without it, the box is exactly the collider. */
#define LANE_BRANCH 0x40000000u
#define LANE_LOOSE 0x80000000u
#define LANE_INDEX 0x3FFFFFFFu

enum { TREE_MAX_DEPTH = 32 };

typedef struct Node {
    Vec planes[6]; /* low x, y, z, then high */
    Mask lanes;
    Mask layers; /* the union of the layers below each lane; 0 for an empty lane */
} Node;

typedef struct TreeItem {
    Box box;
    uint32_t lane, layers;
} TreeItem;

/* A ray or a swept box on its way through nodes. */
typedef struct Cast {
    Vec near_origin[3], far_origin[3], inverse[3]; /* each axis in all four lanes */
    Vec inverse_of_motion;                         /* the fourth lane is FAR */
    Mask mask;
    unsigned near[3], far[3]; /* which planes it meets first and last */
    float limit;              /* hits past this fraction are ignored; `visit` lowers it */
    void (*visit)(struct Cast *cast, uint32_t id);
} Cast;

HOT void cast_aim_axis(Cast *cast, int axis, Vec near, Vec far, Vec inverse, unsigned backward)
{
    cast->near_origin[axis] = vec_lanes(near[axis]);
    cast->far_origin[axis] = vec_lanes(far[axis]);
    cast->inverse[axis] = vec_lanes(inverse[axis]);
    cast->near[axis] = axis + 3 * (backward >> axis & 1);
    cast->far[axis] = 2 * axis + 3 - cast->near[axis];
}

/* A ray that runs along a face counts as inside a box's low side and outside its high side, so it
 * neither slips between flush boxes nor trips on a floor that it skims. */
HOT void cast_aim(Cast *cast, Vec origin, Vec motion, Vec half)
{
    Mask parallel = vec_abs(motion) < 1e-20f;
    Vec inverse = 1 / vec_select(parallel, vec_lanes(1 / FAR), motion);
    Vec ahead = vec_signed(half, inverse);
    Vec nudge = (Vec)(parallel & (Mask)(vec_abs(origin) * 1.2e-7f + 1e-20f));
    Vec near = origin + ahead + nudge;
    Vec far = origin - ahead;
    cast->inverse_of_motion = inverse;
    unsigned backward = mask_bits((Mask)inverse);
    cast_aim_axis(cast, X, near, far, inverse, backward);
    cast_aim_axis(cast, Y, near, far, inverse, backward);
    cast_aim_axis(cast, Z, near, far, inverse, backward);
}

HOT Vec cast_enters(const Cast *cast, const Node *node, int axis)
{
    return (node->planes[cast->near[axis]] - cast->near_origin[axis]) * cast->inverse[axis];
}

HOT Vec cast_leaves(const Cast *cast, const Node *node, int axis)
{
    return (node->planes[cast->far[axis]] - cast->far_origin[axis]) * cast->inverse[axis];
}

/* The lanes whose boxes the cast's whole line crosses, and where it enters and leaves them. */
HOT Mask cast_crosses(const Cast *cast, const Node *node, Vec *enter, Vec *leave)
{
    *enter = vec_max(vec_max(cast_enters(cast, node, X), cast_enters(cast, node, Y)),
                     cast_enters(cast, node, Z));
    *leave = vec_min(vec_min(cast_leaves(cast, node, X), cast_leaves(cast, node, Y)),
                     cast_leaves(cast, node, Z));
    return (*enter <= *leave) & ~((node->layers & cast->mask) == 0);
}

HOT Box node_box(const Node *node, unsigned lane)
{
    const Vec *planes = node->planes;
    return (Box){{planes[0][lane], planes[1][lane], planes[2][lane]},
                 {planes[3][lane], planes[4][lane], planes[5][lane]}};
}

void pawl_node_set(Node *node, unsigned lane, const TreeItem *item);
void pawl_node_clear_lane(Node *node, unsigned lane);
/* What a parent's lane should hold for the node at `index`. */
TreeItem pawl_node_summary(const Node *nodes, uint32_t index);

/* The most nodes that a tree of this many items needs. */
static inline uint32_t tree_nodes_for(uint32_t items)
{
    return items / 2 + 2;
}

/* Appends a tree to `nodes`, root first, and reorders `items`. */
void pawl_tree_build(Node *nodes, uint32_t *node_count, TreeItem *items, uint32_t count);
/* Appends to `ids` those on a layer of `mask` whose boxes touch `box`, and returns the new end.
 * Here and below the search starts from each of the nodes `first` to `end - 1`. */
uint32_t *pawl_tree_gather(const Node *nodes, uint32_t first, uint32_t end, Box box, uint32_t mask,
                           uint32_t *ids);
/* Visits all that the cast may hit before its limit, roughly nearest first. */
void pawl_tree_cast(const Node *nodes, uint32_t first, uint32_t end, Cast *cast);

void pawl_sort_ids(uint32_t *ids, uint32_t count);

#endif
