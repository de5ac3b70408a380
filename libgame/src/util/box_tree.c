#include "box_tree.h"

enum { CURVE_BITS = 15, CURVE_UNIT = 512, RADIX_BITS = 10, RADIX = 1 << RADIX_BITS };

static uint32_t spread_bits(uint32_t bits)
{
    bits = (bits | bits << 8) & 0x00FF00FFU;
    bits = (bits | bits << 4) & 0x0F0F0F0FU;
    bits = (bits | bits << 2) & 0x33333333U;
    return (bits | bits << 1) & 0x55555555U;
}

static uint32_t curve_cell(const Box *box, int axis)
{
    int32_t shifted = box->min[axis] / 2 + box->max[axis] / 2 + (CURVE_UNIT << (CURVE_BITS - 1));
    return (uint32_t)shifted / CURVE_UNIT % (1U << CURVE_BITS);
}

/* A Z curve over the ground, within slabs eight metres high. */
static uint64_t curve_key(const Box *box)
{
    uint64_t slab = (curve_cell(box, 2) + 6) >> 4;
    return slab << (2 * CURVE_BITS) | spread_bits(curve_cell(box, 0)) << 1 |
           spread_bits(curve_cell(box, 1));
}

bool pawl_box_order(const Box *boxes, uint32_t count, uint32_t *order,
                    const PawlAllocator *allocator)
{
    uint64_t *keys = pawl_alloc(allocator, count, sizeof *keys + sizeof *order);
    if (!keys) {
        return false;
    }
    uint32_t *from = order;
    uint32_t *to = (uint32_t *)(keys + count);
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = curve_key(&boxes[i]);
        order[i] = i;
    }
    for (int shift = 0; shift < 4 * RADIX_BITS; shift += RADIX_BITS) {
        uint32_t starts[RADIX + 1] = {0};
        for (uint32_t i = 0; i < count; i++) {
            starts[(keys[i] >> shift) % RADIX + 1]++;
        }
        for (int digit = 0; digit < RADIX; digit++) {
            starts[digit + 1] += starts[digit];
        }
        for (uint32_t i = 0; i < count; i++) {
            to[starts[(keys[from[i]] >> shift) % RADIX]++] = from[i];
        }
        uint32_t *sorted = to;
        to = from;
        from = sorted;
    }
    pawl_free(allocator, keys);
    return true;
}

static Box node_bounds(const TreeNode *node)
{
    Box box;
    for (int axis = 0; axis < 3; axis++) {
        int32_t low = node->min[axis][0];
        int32_t high = node->max[axis][0];
        for (int lane = 1; lane < TREE_FAN; lane++) {
            low = node->min[axis][lane] < low ? node->min[axis][lane] : low;
            high = node->max[axis][lane] > high ? node->max[axis][lane] : high;
        }
        box.min[axis] = low;
        box.max[axis] = high;
    }
    return box;
}

static uint32_t nodes_for(uint32_t slots)
{
    return slots ? (slots + TREE_FAN - 1) / TREE_FAN : 1;
}

bool pawl_box_tree_build(BoxTree *tree, const Box *boxes, uint32_t count,
                         const PawlAllocator *allocator)
{
    static const Box nothing = {{INT32_MAX, INT32_MAX, INT32_MAX},
                                {INT32_MIN, INT32_MIN, INT32_MIN}};
    *tree = (BoxTree){0};
    uint32_t slots = count;
    do {
        tree->level_start[tree->depth++] = tree->node_count;
        slots = nodes_for(slots);
        tree->node_count += slots;
    } while (slots > 1);
    tree->nodes = pawl_alloc(allocator, tree->node_count, sizeof *tree->nodes);
    if (!tree->nodes) {
        return false;
    }
    slots = count;
    for (uint32_t level = 0; level < tree->depth; level++, slots = nodes_for(slots)) {
        for (uint32_t slot = 0; slot < nodes_for(slots) * TREE_FAN; slot++) {
            Box box = slot >= slots ? nothing
                      : level == 0  ? boxes[slot]
                                   : node_bounds(&tree->nodes[tree->level_start[level - 1] + slot]);
            TreeNode *node = &tree->nodes[tree->level_start[level] + slot / TREE_FAN];
            for (int axis = 0; axis < 3; axis++) {
                node->min[axis][slot % TREE_FAN] = box.min[axis];
                node->max[axis][slot % TREE_FAN] = box.max[axis];
            }
        }
    }
    return true;
}

void pawl_box_tree_free(BoxTree *tree, const PawlAllocator *allocator)
{
    pawl_free(allocator, tree->nodes);
    *tree = (BoxTree){0};
}
