/* Trees are built top-down, by median splits along the widest axis (quickselect, twice for each
 * node), and searched with an explicit stack. */
#include "tree.h"

enum { STACK_SIZE = 3 * TREE_MAX_DEPTH + 8 };

void pawl_node_set(Node *node, unsigned lane, const TreeItem *item)
{
    for (int axis = X; axis <= Z; axis++) {
        node->planes[axis][lane] = item->box.low[axis];
        node->planes[axis + 3][lane] = item->box.high[axis];
    }
    node->lanes[lane] = (int32_t)item->lane;
    node->layers[lane] = (int32_t)item->layers;
}

void pawl_node_clear_lane(Node *node, unsigned lane)
{
    pawl_node_set(node, lane, &(TreeItem){{vec_all(FAR), vec_all(-FAR)}, ID_NONE, 0});
}

static void clear_node(Node *node)
{
    for (unsigned lane = 0; lane < 4; lane++) {
        pawl_node_clear_lane(node, lane);
    }
}

TreeItem pawl_node_summary(const Node *nodes, uint32_t index)
{
    const Node *node = &nodes[index];
    Box box = box_union(box_union(node_box(node, 0), node_box(node, 1)),
                        box_union(node_box(node, 2), node_box(node, 3)));
    Mask layers = node->layers;
    return (TreeItem){box, LANE_LOOSE | LANE_BRANCH | index,
                      (uint32_t)(layers[0] | layers[1] | layers[2] | layers[3])};
}

static float place_on(const TreeItem *item, int axis)
{
    return item->box.low[axis] + item->box.high[axis];
}

static int widest_axis(const TreeItem *items, uint32_t count)
{
    Box spread = {vec_all(FAR), vec_all(-FAR)};
    for (uint32_t i = 0; i < count; i++) {
        Vec place = items[i].box.low + items[i].box.high;
        spread = box_union(spread, (Box){place, place});
    }
    Vec size = spread.high - spread.low;
    return size[X] >= size[Y] && size[X] >= size[Z] ? X : size[Z] >= size[Y] ? Z : Y;
}

/* Partitions the items at about their median along their widest axis, and returns how many come
 * first: a multiple of four, so that leaves are full. */
static uint32_t split(TreeItem *items, uint32_t count)
{
    if (count <= 4) {
        return count;
    }
    int axis = widest_axis(items, count);
    int32_t middle = (int32_t)((count + 7) / 8 * 4);
    int32_t low = 0;
    int32_t high = (int32_t)count - 1;
    while (low < high) {
        float pivot = place_on(&items[low + (high - low) / 2], axis);
        int32_t left = low;
        int32_t right = high;
        while (left <= right) {
            while (place_on(&items[left], axis) < pivot) {
                left++;
            }
            while (place_on(&items[right], axis) > pivot) {
                right--;
            }
            if (left <= right) {
                TreeItem moved = items[left];
                items[left++] = items[right];
                items[right--] = moved;
            }
        }
        low = right < middle ? left : low;
        high = middle < left ? right : high;
    }
    return (uint32_t)middle;
}

void pawl_tree_build(Node *nodes, uint32_t *node_count, TreeItem *items, uint32_t count)
{
    Node *node = &nodes[(*node_count)++];
    clear_node(node);
    if (count <= 4) {
        for (unsigned lane = 0; lane < count; lane++) {
            pawl_node_set(node, lane, &items[lane]);
        }
        return;
    }
    uint32_t half = split(items, count);
    const uint32_t cuts[] = {0, split(items, half), half, half + split(items + half, count - half),
                             count};
    for (unsigned lane = 0; lane < 4; lane++) {
        uint32_t size = cuts[lane + 1] - cuts[lane];
        if (size == 1) {
            pawl_node_set(node, lane, &items[cuts[lane]]);
        } else if (size > 1) {
            uint32_t child = *node_count;
            pawl_tree_build(nodes, node_count, items + cuts[lane], size);
            TreeItem summary = pawl_node_summary(nodes, child);
            pawl_node_set(node, lane, &summary);
        }
    }
}

uint32_t *pawl_tree_gather(const Node *nodes, uint32_t first, uint32_t end, Box box, uint32_t mask,
                           uint32_t *ids)
{
    uint32_t stack[STACK_SIZE];
    unsigned depth = 0;
    while (depth > 0 || first < end) {
        const Node *node = &nodes[depth > 0 ? stack[--depth] : first++];
        const Vec *planes = node->planes;
        Mask touched = (planes[0] <= box.high[X]) & (planes[3] >= box.low[X]) &
                       (planes[1] <= box.high[Y]) & (planes[4] >= box.low[Y]) &
                       (planes[2] <= box.high[Z]) & (planes[5] >= box.low[Z]) &
                       ~((node->layers & mask_lanes(mask)) == 0);
        for (unsigned bits = mask_bits(touched); bits; bits &= bits - 1) {
            uint32_t lane = (uint32_t)node->lanes[__builtin_ctz(bits)];
            if (lane & LANE_BRANCH) {
                stack[depth++] = lane & LANE_INDEX;
            } else {
                *ids++ = lane & LANE_INDEX;
            }
        }
    }
    return ids;
}

void pawl_tree_cast(const Node *nodes, uint32_t first, uint32_t end, Cast *cast)
{
    struct {
        uint32_t node;
        float enter;
    } stack[STACK_SIZE];
    unsigned depth = 0;
    while (depth > 0 || first < end) {
        if (depth > 0 && stack[depth - 1].enter > cast->limit) {
            depth--;
            continue;
        }
        const Node *node = &nodes[depth > 0 ? stack[--depth].node : first++];
        Vec enter;
        Vec leave;
        Mask crossed = cast_crosses(cast, node, &enter, &leave);
        unsigned siblings = depth;
        for (unsigned bits = mask_bits(crossed & (leave >= 0) & (enter <= cast->limit)); bits;
             bits &= bits - 1) {
            int index = __builtin_ctz(bits);
            uint32_t lane = (uint32_t)node->lanes[index];
            if (lane & LANE_BRANCH) {
                unsigned place = depth++;
                for (; place > siblings && stack[place - 1].enter < enter[index]; place--) {
                    stack[place] = stack[place - 1];
                }
                stack[place].node = lane & LANE_INDEX;
                stack[place].enter = enter[index];
            } else if (enter[index] <= cast->limit) {
                cast->visit(cast, lane & LANE_INDEX);
            }
        }
    }
}

/* Shell's sort, since qsort may allocate and the lists are nearly always tiny. */
void pawl_sort_ids(uint32_t *ids, uint32_t count)
{
    uint32_t stride = 1;
    while (stride < count / 9) {
        stride = 3 * stride + 1;
    }
    for (; stride > 0; stride /= 3) {
        for (uint32_t i = stride; i < count; i++) {
            uint32_t id = ids[i];
            uint32_t place = i;
            for (; place >= stride && ids[place - stride] > id; place -= stride) {
                ids[place] = ids[place - stride];
            }
            ids[place] = id;
        }
    }
}
