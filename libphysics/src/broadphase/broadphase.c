/* A dynamic bounding volume hierarchy of fat boxes, refitted lazily and rebuilt when worn.
 * broadphase.h describes the method. */
#include "broadphase.h"

static const float FAT_MARGIN = 0.1f;
static const float STEPS_AHEAD = 4;
static const float MOST_AHEAD = 2;

void pawl_broadphase_init(Broadphase *broadphase, const PawlTable *colliders, PawlArena *arena)
{
    uint32_t capacity = colliders->capacity;
    broadphase->colliders = colliders;
    broadphase->node_capacity = tree_nodes_for(capacity) + 8;
    broadphase->proxies = pawl_arena_alloc(arena, capacity, sizeof(Proxy));
    broadphase->items = pawl_arena_alloc(arena, capacity, sizeof(TreeItem));
    broadphase->queue = pawl_arena_alloc(arena, capacity, sizeof(uint32_t));
    broadphase->moved = pawl_arena_alloc(arena, capacity, sizeof(uint32_t));
    for (int kind = TREE_SOLIDS; kind <= TREE_TRIGGERS; kind++) {
        broadphase->trees[kind].nodes =
            pawl_arena_alloc(arena, broadphase->node_capacity, sizeof(Node));
        broadphase->trees[kind].parents =
            pawl_arena_alloc(arena, broadphase->node_capacity, sizeof(uint32_t));
    }
    broadphase->restored = true;
}

static void enqueue(Broadphase *broadphase, uint32_t slot)
{
    Proxy *proxy = &broadphase->proxies[slot];
    if (!proxy->queued) {
        proxy->queued = true;
        broadphase->queue[broadphase->queued_count++] = slot;
    }
    if (!proxy->moved) {
        proxy->moved = true;
        broadphase->moved[broadphase->moved_count++] = slot;
    }
    broadphase->slots = slot < broadphase->slots ? broadphase->slots : slot + 1;
}

void pawl_broadphase_refit(Broadphase *broadphase, uint32_t slot, Box box, Vec motion)
{
    Vec ahead = vec_within(motion * STEPS_AHEAD, vec_all(MOST_AHEAD));
    broadphase->proxies[slot].box = box_swept(box_grown(box_padded(box), FAT_MARGIN), ahead);
    enqueue(broadphase, slot);
}

static bool is_far_too_large(Box fat, Box needed)
{
    return any_axis(fat.high - fat.low > needed.high - needed.low + 4 * MOST_AHEAD);
}

HOT void update(Broadphase *broadphase, uint32_t slot)
{
    Proxy *proxy = &broadphase->proxies[slot];
    const ColliderRow *row = (const ColliderRow *)broadphase->colliders->rows + slot;
    if (slot >= broadphase->colliders->count || !is_live(row->generation)) {
        if (proxy->wanted_tree != TREE_NONE) {
            proxy->wanted_tree = TREE_NONE;
            enqueue(broadphase, slot);
        }
        return;
    }
    uint8_t wanted_tree = row->role == PAWL_ROLE_TRIGGER ? TREE_TRIGGERS : TREE_SOLIDS;
    uint32_t layers = row->layer ? row->layer : 1; /* 0 would mean an empty lane */
    Box box = collider_broadphase_box(row);
    if (proxy->wanted_tree != wanted_tree || proxy->layers != layers ||
        !box_holds(proxy->box, box) || is_far_too_large(proxy->box, box)) {
        proxy->wanted_tree = wanted_tree;
        proxy->layers = layers;
        pawl_broadphase_refit(broadphase, slot, box, vec_from(row->displacement));
    }
}

void pawl_broadphase_update(Broadphase *broadphase, uint32_t slot)
{
    update(broadphase, slot);
}

static TreeItem item_for(const Broadphase *broadphase, uint32_t slot)
{
    const Proxy *proxy = &broadphase->proxies[slot];
    return (TreeItem){proxy->box, LANE_LOOSE | ID_MOVING | slot, proxy->layers};
}

/* Points the proxy or child node in a lane back at that lane. */
static void note_place(Broadphase *broadphase, Tree *tree, uint32_t place)
{
    uint32_t lane = (uint32_t)tree->nodes[place / 4].lanes[place % 4];
    if (lane & LANE_BRANCH) {
        tree->parents[lane & LANE_INDEX] = place;
    } else if (lane != ID_NONE) {
        broadphase->proxies[lane & LANE_INDEX & ~ID_MOVING].place = place;
    }
}

static void rebuild(Broadphase *broadphase, TreeKind kind)
{
    Tree *tree = &broadphase->trees[kind];
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < broadphase->slots; slot++) {
        if (broadphase->proxies[slot].current_tree == kind) {
            broadphase->items[count++] = item_for(broadphase, slot);
        }
    }
    tree->node_count = 0;
    pawl_tree_build(tree->nodes, &tree->node_count, broadphase->items, count);
    for (uint32_t place = 0; place < 4 * tree->node_count; place++) {
        note_place(broadphase, tree, place);
    }
    tree->changes_left = 8 * count + 16;
}

static void refit_ancestors(Tree *tree, uint32_t node)
{
    while (node != 0) {
        TreeItem summary = pawl_node_summary(tree->nodes, node);
        uint32_t place = tree->parents[node];
        node = place / 4;
        Box before = node_box(&tree->nodes[node], place % 4);
        if (box_holds(before, summary.box) && box_holds(summary.box, before) &&
            (uint32_t)tree->nodes[node].layers[place % 4] == summary.layers) {
            return;
        }
        pawl_node_set(&tree->nodes[node], place % 4, &summary);
    }
}

static float half_perimeter(Box box)
{
    return vec_dot(box.high - box.low, vec_all(1));
}

/* An empty lane, or else the one that `box` would stretch least. */
static unsigned best_lane(const Node *node, Box box)
{
    unsigned best = 0;
    float least = FAR;
    for (unsigned lane = 0; lane < 4; lane++) {
        if (node->layers[lane] == 0) {
            return lane;
        }
        Box held = node_box(node, lane);
        float growth = half_perimeter(box_union(held, box)) - 0.9f * half_perimeter(held);
        if (growth < least) {
            least = growth;
            best = lane;
        }
    }
    return best;
}

/* Finds the proxy a free lane, splitting a leaf if need be. With no room, asks for a rebuild. */
static void make_place(Broadphase *broadphase, Tree *tree, Proxy *proxy)
{
    uint32_t node = 0;
    for (int depth = 1; depth < TREE_MAX_DEPTH && tree->node_count < broadphase->node_capacity;
         depth++) {
        Node *parent = &tree->nodes[node];
        unsigned lane = best_lane(parent, proxy->box);
        uint32_t held = (uint32_t)parent->lanes[lane];
        if (held == ID_NONE) {
            proxy->place = 4 * node + lane;
            return;
        }
        if (held & LANE_BRANCH) {
            node = held & LANE_INDEX;
            continue;
        }
        TreeItem moved = {node_box(parent, lane), held, (uint32_t)parent->layers[lane]};
        uint32_t child = tree->node_count;
        pawl_tree_build(tree->nodes, &tree->node_count, &moved, 1);
        parent->lanes[lane] = (int32_t)(LANE_LOOSE | LANE_BRANCH | child);
        note_place(broadphase, tree, 4 * node + lane);
        note_place(broadphase, tree, 4 * child);
        proxy->place = 4 * child + 1;
        return;
    }
    tree->changes_left = 0;
}

static void spend_changes(Tree *tree, uint32_t changes)
{
    tree->changes_left -= changes < tree->changes_left ? changes : tree->changes_left;
}

static void reinsert(Broadphase *broadphase, uint32_t slot)
{
    enum { ARRIVAL_COST = 8 }; /* an insertion wears the tree more than a refit */
    Proxy *proxy = &broadphase->proxies[slot];
    Tree *from = &broadphase->trees[proxy->current_tree];
    Tree *to = &broadphase->trees[proxy->wanted_tree];
    proxy->current_tree = proxy->wanted_tree;
    proxy->queued = false;
    if (from != to && from->changes_left > 0) {
        pawl_node_clear_lane(&from->nodes[proxy->place / 4], proxy->place % 4);
        refit_ancestors(from, proxy->place / 4);
    }
    if (to->changes_left > 0) {
        bool drifted =
            from == to &&
            box_touches(node_box(&to->nodes[proxy->place / 4], proxy->place % 4), proxy->box);
        spend_changes(to, drifted ? 1 : ARRIVAL_COST);
    }
    if (to->changes_left > 0 && from != to) {
        make_place(broadphase, to, proxy);
    }
    if (to->changes_left > 0) {
        TreeItem item = item_for(broadphase, slot);
        pawl_node_set(&to->nodes[proxy->place / 4], proxy->place % 4, &item);
        refit_ancestors(to, proxy->place / 4);
    }
}

void pawl_broadphase_flush(Broadphase *broadphase)
{
    if (broadphase->restored) {
        broadphase->restored = false;
        uint32_t rows = broadphase->colliders->count;
        uint32_t slots = rows > broadphase->slots ? rows : broadphase->slots;
        for (uint32_t slot = 0; slot < slots; slot++) {
            update(broadphase, slot);
        }
    }
    for (uint32_t i = 0; i < broadphase->queued_count; i++) {
        reinsert(broadphase, broadphase->queue[i]);
    }
    broadphase->queued_count = 0;
    for (int kind = TREE_SOLIDS; kind <= TREE_TRIGGERS; kind++) {
        if (broadphase->trees[kind].changes_left == 0) {
            rebuild(broadphase, kind);
        }
    }
}
