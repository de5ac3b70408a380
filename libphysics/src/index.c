#include "index.h"

static const float ROOM = 0.1f;
static const float STEPS_AHEAD = 4;
static const float MOST_AHEAD = 2;

void pawl_index_init(Index *index, const PawlTable *colliders, PawlArena *arena)
{
    uint32_t capacity = colliders->capacity;
    index->colliders = colliders;
    index->node_capacity = tree_nodes_for(capacity) + 8;
    index->leaves = pawl_arena_alloc(arena, capacity, sizeof(Leaf));
    index->items = pawl_arena_alloc(arena, capacity, sizeof(TreeItem));
    index->queue = pawl_arena_alloc(arena, capacity, sizeof(uint32_t));
    index->unannounced = pawl_arena_alloc(arena, capacity, sizeof(uint32_t));
    for (int kind = TREE_SOLIDS; kind <= TREE_TRIGGERS; kind++) {
        index->trees[kind].nodes = pawl_arena_alloc(arena, index->node_capacity, sizeof(Node));
        index->trees[kind].parents =
            pawl_arena_alloc(arena, index->node_capacity, sizeof(uint32_t));
    }
    index->restored = true;
}

static void enqueue(Index *index, uint32_t slot)
{
    Leaf *leaf = &index->leaves[slot];
    if (!leaf->queued) {
        leaf->queued = true;
        index->queue[index->queued_count++] = slot;
    }
    if (!leaf->unannounced) {
        leaf->unannounced = true;
        index->unannounced[index->unannounced_count++] = slot;
    }
    index->slots = slot < index->slots ? index->slots : slot + 1;
}

void pawl_index_refit(Index *index, uint32_t slot, Box box, Vec motion)
{
    Vec ahead = vec_within(motion * STEPS_AHEAD, vec_all(MOST_AHEAD));
    index->leaves[slot].box = box_swept(box_grown(box_padded(box), ROOM), ahead);
    enqueue(index, slot);
}

static bool is_far_too_large(Box roomy, Box needed)
{
    return any_axis(roomy.high - roomy.low > needed.high - needed.low + 4 * MOST_AHEAD);
}

HOT void update(Index *index, uint32_t slot)
{
    Leaf *leaf = &index->leaves[slot];
    const ColliderRow *row = (const ColliderRow *)index->colliders->rows + slot;
    if (slot >= index->colliders->count || !is_live(row->generation)) {
        if (leaf->wanted != TREE_NONE) {
            leaf->wanted = TREE_NONE;
            enqueue(index, slot);
        }
        return;
    }
    uint8_t wanted = row->role == PAWL_ROLE_TRIGGER ? TREE_TRIGGERS : TREE_SOLIDS;
    uint32_t layers = row->layer ? row->layer : 1; /* 0 would mean an empty lane */
    Box box = collider_index_box(row);
    if (leaf->wanted != wanted || leaf->layers != layers || !box_holds(leaf->box, box) ||
        is_far_too_large(leaf->box, box)) {
        leaf->wanted = wanted;
        leaf->layers = layers;
        pawl_index_refit(index, slot, box, vec_from(row->displacement));
    }
}

void pawl_index_update(Index *index, uint32_t slot)
{
    update(index, slot);
}

static TreeItem item_for(const Index *index, uint32_t slot)
{
    const Leaf *leaf = &index->leaves[slot];
    return (TreeItem){leaf->box, LANE_LOOSE | ID_MOVING | slot, leaf->layers};
}

/* Tells whatever a lane holds where it is. */
static void note_place(Index *index, Tree *tree, uint32_t place)
{
    uint32_t lane = (uint32_t)tree->nodes[place / 4].lanes[place % 4];
    if (lane & LANE_BRANCH) {
        tree->parents[lane & LANE_INDEX] = place;
    } else if (lane != ID_NONE) {
        index->leaves[lane & LANE_INDEX & ~ID_MOVING].place = place;
    }
}

static void rebuild(Index *index, TreeKind kind)
{
    Tree *tree = &index->trees[kind];
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < index->slots; slot++) {
        if (index->leaves[slot].planted == kind) {
            index->items[count++] = item_for(index, slot);
        }
    }
    tree->node_count = 0;
    pawl_tree_build(tree->nodes, &tree->node_count, index->items, count);
    for (uint32_t place = 0; place < 4 * tree->node_count; place++) {
        note_place(index, tree, place);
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

static float girth(Box box)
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
        float growth = girth(box_union(held, box)) - 0.9f * girth(held);
        if (growth < least) {
            least = growth;
            best = lane;
        }
    }
    return best;
}

/* Finds the leaf a lane, or gives up and asks for a rebuild. */
static void make_place(Index *index, Tree *tree, Leaf *leaf)
{
    uint32_t node = 0;
    for (int depth = 1; depth < TREE_MAX_DEPTH && tree->node_count < index->node_capacity;
         depth++) {
        Node *parent = &tree->nodes[node];
        unsigned lane = best_lane(parent, leaf->box);
        uint32_t held = (uint32_t)parent->lanes[lane];
        if (held == ID_NONE) {
            leaf->place = 4 * node + lane;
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
        note_place(index, tree, 4 * node + lane);
        note_place(index, tree, 4 * child);
        leaf->place = 4 * child + 1;
        return;
    }
    tree->changes_left = 0;
}

static void spend_changes(Tree *tree, uint32_t changes)
{
    tree->changes_left -= changes < tree->changes_left ? changes : tree->changes_left;
}

static void replant(Index *index, uint32_t slot)
{
    enum { ARRIVAL_COST = 8 }; /* a leaf that arrives does more harm than one that drifts */
    Leaf *leaf = &index->leaves[slot];
    Tree *from = &index->trees[leaf->planted];
    Tree *to = &index->trees[leaf->wanted];
    leaf->planted = leaf->wanted;
    leaf->queued = false;
    if (from != to && from->changes_left > 0) {
        pawl_node_clear_lane(&from->nodes[leaf->place / 4], leaf->place % 4);
        refit_ancestors(from, leaf->place / 4);
    }
    if (to->changes_left > 0) {
        bool drifted =
            from == to &&
            box_touches(node_box(&to->nodes[leaf->place / 4], leaf->place % 4), leaf->box);
        spend_changes(to, drifted ? 1 : ARRIVAL_COST);
    }
    if (to->changes_left > 0 && from != to) {
        make_place(index, to, leaf);
    }
    if (to->changes_left > 0) {
        TreeItem item = item_for(index, slot);
        pawl_node_set(&to->nodes[leaf->place / 4], leaf->place % 4, &item);
        refit_ancestors(to, leaf->place / 4);
    }
}

void pawl_index_catch_up(Index *index)
{
    if (index->restored) {
        index->restored = false;
        uint32_t rows = index->colliders->count;
        uint32_t slots = rows > index->slots ? rows : index->slots;
        for (uint32_t slot = 0; slot < slots; slot++) {
            update(index, slot);
        }
    }
    for (uint32_t i = 0; i < index->queued_count; i++) {
        replant(index, index->queue[i]);
    }
    index->queued_count = 0;
    for (int kind = TREE_SOLIDS; kind <= TREE_TRIGGERS; kind++) {
        if (index->trees[kind].changes_left == 0) {
            rebuild(index, kind);
        }
    }
}
