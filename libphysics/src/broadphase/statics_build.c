/* Building the statics' grid. The cell size aims at a few boxes a cell, and grows until large
 * boxes are not listed too often. A counting sort then puts the colliders into their cells, and
 * each cell's list is packed into nodes or built into a tree. */
#include "statics.h"

#include <pawl/core/hash.h>

enum {
    MAX_STATICS = 1 << 22,
    MAX_LISTED = 28,       /* a cell with more gets a tree */
    MAX_CELLS_PER_BOX = 4, /* on average; the grid is coarsened until this holds */
    CACHE_LINE = 64,
};
static const float BOXES_PER_CELL = 3.5f;

static size_t cell_count(const PawlStatics *statics)
{
    return (size_t)statics->columns * (size_t)statics->rows;
}

static CellRange cells_of(const PawlStatics *statics, uint32_t index)
{
    return cells_under(statics, listed_box(statics, &statics->colliders[index]));
}

/* Returns how many listings the grid would have. */
static uint64_t set_cell_size(PawlStatics *statics, float size)
{
    Vec extent = statics->bounds.high - statics->bounds.low;
    statics->cell_size = size;
    statics->cells_per_metre = 1 / size;
    statics->columns = (int32_t)(extent[X] / size) + 1;
    statics->rows = (int32_t)(extent[Z] / size) + 1;
    uint64_t listings = 0;
    for (uint32_t i = 0; i < statics->count; i++) {
        CellRange range = cells_of(statics, i);
        listings += (uint64_t)(range.last_column - range.first_column + 1) *
                    (uint64_t)(range.last_row - range.first_row + 1);
    }
    return listings;
}

static uint64_t choose_grid(PawlStatics *statics)
{
    Box bounds = statics->count ? collider_box(&statics->colliders[0]) : (Box){0};
    for (uint32_t i = 0; i < statics->count; i++) {
        bounds = box_union(bounds, collider_box(&statics->colliders[i]));
    }
    statics->margin = 0.002f + 4 * rounding_margin(vec_max(-bounds.low, bounds.high));
    statics->bounds = box_grown(bounds, statics->margin);
    Vec extent = statics->bounds.high - statics->bounds.low;
    float cells = pawl_max((float)statics->count / BOXES_PER_CELL, 1);
    float size = pawl_max(sqrtf(extent[X] * extent[Z] / cells),
                          pawl_max(extent[X], extent[Z]) / pawl_min(cells, 2048));
    uint64_t listings = set_cell_size(statics, size);
    while (listings > (uint64_t)statics->count * MAX_CELLS_PER_BOX) {
        listings = set_cell_size(statics, statics->cell_size * 1.4f);
    }
    return listings;
}

/* One pass of the counting sort: advances each cell's `end` once for each collider in it, and
 * writes the collider's index into `listed` unless that is NULL. */
static void list_colliders(PawlStatics *statics, uint32_t *listed)
{
    for (uint32_t i = 0; i < statics->count; i++) {
        CellRange range = cells_of(statics, i);
        for (int32_t row = range.first_row; row <= range.last_row; row++) {
            for (int32_t column = range.first_column; column <= range.last_column; column++) {
                uint32_t place = statics->cells[row * statics->columns + column].end++;
                if (listed) {
                    listed[place] = i;
                }
            }
        }
    }
}

static TreeItem item_for(const PawlStatics *statics, uint32_t index)
{
    const ColliderRow *row = &statics->colliders[index];
    if (is_box(row->kind)) {
        return (TreeItem){collider_box(row), index, row->layer};
    }
    return (TreeItem){box_padded(collider_box(row)), LANE_LOOSE | index, row->layer};
}

/* Turns each cell's range of `listed` into a range of nodes. */
static void fill_nodes(PawlStatics *statics, const uint32_t *listed, TreeItem *items)
{
    uint32_t node_count = 0;
    for (size_t i = 0; i < cell_count(statics); i++) {
        Cell *cell = &statics->cells[i];
        uint32_t count = cell->end - cell->first;
        for (uint32_t item = 0; item < count; item++) {
            items[item] = item_for(statics, listed[cell->first + item]);
        }
        cell->first = node_count;
        if (count > MAX_LISTED) {
            pawl_tree_build(statics->nodes, &node_count, items, count);
            cell->end = cell->first + 1;
            continue;
        }
        for (uint32_t done = 0; done < count; done += 4) {
            uint32_t left = count - done;
            pawl_tree_build(statics->nodes, &node_count, items + done, left < 4 ? left : 4);
        }
        cell->end = node_count;
    }
}

static bool build_grid(PawlStatics *statics)
{
    const PawlAllocator *allocator = statics->allocator;
    uint64_t listings = choose_grid(statics);
    statics->cells = pawl_alloc(allocator, cell_count(statics), sizeof(Cell));
    if (!statics->cells) {
        return false;
    }
    list_colliders(statics, NULL);
    uint32_t start = 0;
    size_t node_count = 0;
    for (size_t i = 0; i < cell_count(statics); i++) {
        uint32_t count = statics->cells[i].end;
        statics->cells[i] = (Cell){start, start};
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

static bool needs_hull(const PawlColliderDesc *desc)
{
    return desc->shape.kind == PAWL_SHAPE_CONVEX && (desc->plane_count > 0 || desc->is_clip);
}

/* Returns what is wrong, or NULL. */
static const char *copy_collider(PawlStatics *statics, ColliderRow *row,
                                 const PawlColliderDesc *desc, uint32_t *hull_count)
{
    if (is_compound(desc->shape.kind)) {
        return "it cannot be a compound; give its parts as statics";
    }
    row->generation = PAWL_STATIC_GENERATION;
    const char *fault = pawl_collider_row_fill(row, desc, NULL);
    if (fault || row->role != PAWL_ROLE_SOLID) {
        return fault ? fault : "it must be solid; add a trigger with pawl_collider_add";
    }
    if (!needs_hull(desc)) {
        row->kind = has_hulls(row->kind) ? PAWL_SHAPE_BOX : row->kind;
        return NULL;
    }
    row->content = (*hull_count)++;
    const PawlConvex convex = {
        .half_extents = row->half_extents,
        .planes = desc->planes,
        .plane_count = desc->plane_count,
    };
    return pawl_hull_build(&statics->hulls[row->content], &convex, desc->is_clip,
                           &statics->hull_memory);
}

static bool copy_colliders(PawlStatics *statics, const PawlColliderDesc *descs, PawlError *error)
{
    uint32_t hull_count = 0;
    for (uint32_t i = 0; i < statics->count; i++) {
        hull_count += needs_hull(&descs[i]);
    }
    statics->colliders = pawl_alloc(statics->allocator, statics->count, sizeof(ColliderRow));
    statics->hulls =
        hull_count ? pawl_arena_alloc(&statics->hull_memory, hull_count, sizeof(Hull)) : NULL;
    if (!statics->colliders || statics->hull_memory.failed) {
        return pawl_fail_memory(error);
    }
    statics->common_mask = PAWL_ALL_LAYERS;
    hull_count = 0;
    for (uint32_t i = 0; i < statics->count; i++) {
        const char *fault = copy_collider(statics, &statics->colliders[i], &descs[i], &hull_count);
        if (fault) {
            return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "static collider %u: %s", i, fault);
        }
        if (statics->hull_memory.failed) {
            return pawl_fail_memory(error);
        }
        statics->common_mask &= statics->colliders[i].mask;
    }
    statics->hash = pawl_hash(statics->colliders, statics->count * sizeof(ColliderRow), 0);
    for (uint32_t i = 0; i < hull_count; i++) {
        statics->hash = pawl_hull_hash(&statics->hulls[i], statics->hash);
    }
    return true;
}

PawlStatics *pawl_statics_create(const PawlColliderDesc *descs, uint32_t count,
                                 const PawlAllocator *allocator, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    if (count > MAX_STATICS) {
        pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "%u static colliders are past the limit of %d",
                  count, MAX_STATICS);
        return NULL;
    }
    PawlStatics *statics = pawl_alloc(allocator, 1, sizeof *statics);
    if (!statics) {
        pawl_fail_memory(error);
        return NULL;
    }
    statics->allocator = statics->hull_memory.allocator = allocator;
    statics->count = count;

    bool built =
        copy_colliders(statics, descs, error) && (build_grid(statics) || pawl_fail_memory(error));
    if (!built) {
        pawl_statics_destroy(statics);
        return NULL;
    }
    return statics;
}

void pawl_statics_destroy(PawlStatics *statics)
{
    if (statics) {
        pawl_arena_free(&statics->hull_memory);
        pawl_free(statics->allocator, statics->node_memory);
        pawl_free(statics->allocator, statics->cells);
        pawl_free(statics->allocator, statics->colliders);
        pawl_free(statics->allocator, statics);
    }
}

uint32_t pawl_statics_count(const PawlStatics *statics)
{
    return statics->count;
}
