/* Building the statics' grid. Cells are cubes, stretched to fit. Their size starts at what gives a
 * flat level a few boxes to each, and grows until there are not too many cells or listings for the
 * boxes. A counting sort then puts the colliders into their cells, and each cell's list is packed
 * into nodes or built into a tree. */
#include "statics.h"

enum {
    MAX_PER_BOX = 6, /* cells, and listings, on average */
    MAX_CELLS_ON_AXIS = 2048,
    CACHE_LINE = 64,
};
static const float BOXES_PER_CELL = 2.7f;

static uint64_t cell_count(const PawlStatics *statics)
{
    return (uint64_t)statics->strides[Y] * (uint64_t)(statics->last_cell[Y] + 1);
}

static CellRange cells_of(const PawlStatics *statics, uint32_t index)
{
    const ColliderRow *row = &statics->colliders[index];
    return has_triangles(row->kind) ? (CellRange){mask_lanes(1), mask_lanes(0)}
                                    : cells_under(statics, listed_box(statics, row));
}

/* Returns how many listings the grid would have. */
static uint64_t set_cell_size(PawlStatics *statics, float size)
{
    Vec extent = statics->bounds.high - statics->bounds.low;
    Vec wanted = extent / size;
    Mask counts = __builtin_convertvector(
        vec_min(vec_max(wanted, vec_lanes(1)), vec_lanes(MAX_CELLS_ON_AXIS)), Mask);
    Vec cells = __builtin_convertvector(counts, Vec);
    statics->cell_size = extent / cells;
    statics->cells_per_metre =
        vec_select(extent > 0, cells, VEC_ZERO) / vec_select(extent > 0, extent, cells);
    statics->last_cell = cells - 1;
    statics->strides = (Mask){1, counts[X] * counts[Z], counts[X], 0};
    uint64_t listings = 0;
    for (uint32_t i = 0; i < statics->count; i++) {
        CellRange range = cells_of(statics, i);
        Mask span = range.last - range.first + 1;
        listings += (uint64_t)span[X] * (uint64_t)span[Y] * (uint64_t)span[Z];
    }
    return listings;
}

static uint64_t choose_grid(PawlStatics *statics)
{
    Box bounds = {VEC_ZERO, VEC_ZERO};
    for (uint32_t i = 0, listed = 0; i < statics->count; i++) {
        const ColliderRow *row = &statics->colliders[i];
        if (!has_triangles(row->kind)) {
            bounds = listed++ ? box_union(bounds, collider_box(row)) : collider_box(row);
        }
    }
    statics->margin = 0.002f + 4 * rounding_margin(vec_max(-bounds.low, bounds.high));
    statics->bounds = box_grown(bounds, statics->margin);
    Vec extent = statics->bounds.high - statics->bounds.low;
    float cells = pawl_max((float)statics->count / BOXES_PER_CELL, 1);
    float size =
        pawl_max(sqrtf(extent[X] * extent[Z] / cells), pawl_max(extent[X], extent[Z]) / cells);
    uint64_t most = MAX_PER_BOX * ((uint64_t)statics->count + 1);
    uint64_t listings = set_cell_size(statics, size);
    while (listings > most || cell_count(statics) > most) {
        size *= 1.25f;
        listings = set_cell_size(statics, size);
    }
    return listings;
}

/* One pass of the counting sort: advances each cell's `first` once for each collider in it, and
 * writes the collider's index into `listed` unless that is NULL. */
static void list_colliders(PawlStatics *statics, uint32_t *listed)
{
    for (uint32_t i = 0; i < statics->count; i++) {
        CellRange range = cells_of(statics, i);
        EACH_CELL(range)
        {
            uint32_t place = cell_of(statics, x, y, z)->first++;
            if (listed) {
                listed[place] = i;
            }
        }
    }
}

static TreeItem item_for(const PawlStatics *statics, uint32_t index)
{
    const ColliderRow *row = &statics->colliders[index];
    Box box = is_box(row->kind) || has_hulls(row->kind) ? collider_box(row)
                                                        : box_padded(collider_box(row));
    return (TreeItem){box, is_box(row->kind) ? index : LANE_LOOSE | index, row->layer};
}

/* Turns each cell's range of `listed`, which ends at its `first`, into a range of nodes. */
static void fill_nodes(PawlStatics *statics, const uint32_t *listed, TreeItem *items)
{
    uint32_t node_count = 0;
    uint32_t start = 0;
    for (Cell *cell = statics->cells; cell < statics->cells + cell_count(statics); cell++) {
        uint32_t count = cell->first - start;
        for (uint32_t item = 0; item < count; item++) {
            items[item] = item_for(statics, listed[start++]);
        }
        if (count > MAX_LISTED) {
            *cell = (Cell){.first = node_count, .count = 1, .is_tree = true};
            pawl_tree_build(statics->nodes, &node_count, items, count);
            continue;
        }
        *cell = (Cell){.first = node_count, .count = (uint16_t)((count + 3) / 4)};
        for (uint32_t done = 0; done < count; done += 4) {
            uint32_t left = count - done;
            pawl_tree_build(statics->nodes, &node_count, items + done, left < 4 ? left : 4);
        }
    }
}

bool pawl_statics_build_grid(PawlStatics *statics)
{
    const PawlAllocator *allocator = statics->allocator;
    uint64_t listings = choose_grid(statics);
    statics->cells = pawl_alloc(allocator, (size_t)cell_count(statics), sizeof(Cell));
    if (!statics->cells) {
        return false;
    }
    list_colliders(statics, NULL);
    uint32_t start = 0;
    size_t node_count = 0;
    for (size_t i = 0; i < cell_count(statics); i++) {
        uint32_t count = statics->cells[i].first;
        statics->cells[i].first = start;
        start += count;
        node_count += count > MAX_LISTED ? tree_nodes_for(count) : (count + 3) / 4;
    }
    /* Two spare nodes leave room to align the rest to a cache line. */
    statics->node_memory = pawl_alloc(allocator, node_count + 2, sizeof(Node));
    uint32_t *listed = pawl_alloc(allocator, (size_t)listings, sizeof *listed);
    TreeItem *items = pawl_alloc(allocator, statics->count, sizeof *items);
    bool allocated = statics->node_memory && listed && items;
    if (allocated) {
        char *memory = statics->node_memory;
        statics->nodes = (Node *)(memory + CACHE_LINE - (uintptr_t)memory % CACHE_LINE);
        list_colliders(statics, listed);
        fill_nodes(statics, listed, items);
    }
    pawl_free(allocator, listed);
    pawl_free(allocator, items);
    return allocated;
}
