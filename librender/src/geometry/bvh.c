#include "bvh.h"

enum { LEAF_SIZE = 4 };

static bool comes_before(const BvhItem *a, const BvhItem *b, int axis)
{
    float first = a->bounds.min.raw[axis] + a->bounds.max.raw[axis];
    float second = b->bounds.min.raw[axis] + b->bounds.max.raw[axis];
    return first < second || (first == second && a->index < b->index);
}

/* Quickselect: partitions the items about their median along the axis. */
static void halve(BvhItem *items, int64_t count, int axis)
{
    int64_t low = 0;
    int64_t high = count - 1;
    while (low < high) {
        BvhItem pivot = items[low + (uint32_t)(high * 2654435761U + low) % (high - low + 1)];
        int64_t left = low;
        int64_t right = high;
        while (left <= right) {
            while (comes_before(&items[left], &pivot, axis)) {
                left++;
            }
            while (comes_before(&pivot, &items[right], axis)) {
                right--;
            }
            if (left <= right) {
                BvhItem swapped = items[left];
                items[left++] = items[right];
                items[right--] = swapped;
            }
        }
        low = count / 2 > right ? left : low;
        high = count / 2 < left ? right : high;
    }
}

static void build_node(Bvh *bvh, size_t index, uint32_t first, uint32_t count)
{
    BvhItem *items = bvh->items.items + first;
    PawlBounds bounds = bounds_empty();
    PawlBounds centres = bounds_empty();
    for (uint32_t i = 0; i < count; i++) {
        bounds = pawl_bounds_join(bounds, items[i].bounds);
        centres = bounds_with(centres, pawl_bounds_centre(items[i].bounds));
    }
    if (count <= LEAF_SIZE) {
        bvh->nodes.items[index] = (BvhNode){bounds, first, count};
        return;
    }
    PawlVec3 size = bounds_size(centres);
    int axis = size.x >= size.y ? 0 : 1;
    halve(items, count, size.z > size.raw[axis] ? 2 : axis);
    uint32_t children = bvh->nodes.count;
    bvh->nodes.count += 2;
    bvh->nodes.items[index] = (BvhNode){bounds, children, 0};
    build_node(bvh, children, first, count / 2);
    build_node(bvh, children + 1, first + count / 2, count - count / 2);
}

bool pawl_scene_bvh_build(Bvh *bvh, const PawlAllocator *allocator)
{
    bvh->nodes.count = 0;
    if (!pawl_array_reserve(allocator, &bvh->nodes, bvh->items.count)) {
        return false;
    }
    if (bvh->items.count > 0) {
        bvh->nodes.count = 1;
        build_node(bvh, 0, 0, bvh->items.count);
    }
    return true;
}

void pawl_scene_bvh_free(Bvh *bvh, const PawlAllocator *allocator)
{
    pawl_array_free(allocator, &bvh->items);
    pawl_array_free(allocator, &bvh->nodes);
}

static bool wanted(const BvhSearch *search, const PawlBounds *bounds)
{
    return search->test ? search->test(search->user, *bounds)
                        : bounds_touch(search->region, *bounds);
}

bool pawl_scene_bvh_next(BvhSearch *search)
{
    for (;;) {
        while (search->left > 0) {
            const BvhItem *item = &search->bvh->items.items[search->first + --search->left];
            if (wanted(search, &item->bounds)) {
                search->index = item->index;
                return true;
            }
        }
        if (search->depth == 0) {
            return false;
        }
        const BvhNode *node = &search->bvh->nodes.items[search->stack[--search->depth]];
        if (!wanted(search, &node->bounds)) {
            continue;
        }
        search->first = node->first;
        search->left = node->count;
        if (node->count == 0) {
            search->stack[search->depth++] = node->first;
            search->stack[search->depth++] = node->first + 1;
        }
    }
}
