#include "box_grid.h"

#include <string.h>

/* Cells are about 2 m wide on the finest level, and four times as wide on each next one. */
enum { FINEST_SHIFT = 11, ORIGIN = 1 << 29 };

typedef struct GridCell {
    uint32_t x, z;
} GridCell;

static int32_t cell_size(int level)
{
    return 1 << (FINEST_SHIFT + 2 * level);
}

static GridCell cell_at(int32_t x, int32_t z, int level)
{
    int shift = FINEST_SHIFT + 2 * level;
    return (GridCell){(uint32_t)(x + ORIGIN) >> shift, (uint32_t)(z + ORIGIN) >> shift};
}

static GridCell cell_of(const GridItem *item)
{
    return cell_at(item->box.min[0], item->box.min[1], item->level);
}

static uint32_t *bucket_of(const BoxGrid *grid, GridCell cell)
{
    return &grid->buckets[(cell.x * 0x9E3779B1U + cell.z * 0x85EBCA77U) >> 8 & grid->bucket_mask];
}

BoxGrid pawl_box_grid_create(PawlArena *arena, uint32_t capacity)
{
    uint32_t buckets = 64;
    while (buckets < capacity / 2) {
        buckets *= 2;
    }
    return (BoxGrid){.items = pawl_arena_alloc(arena, capacity, sizeof(GridItem)),
                     .buckets = pawl_arena_alloc(arena, buckets, sizeof(uint32_t)),
                     .bucket_mask = buckets - 1,
                     .found = pawl_arena_alloc(arena, capacity, sizeof(uint32_t))};
}

void pawl_box_grid_clear(BoxGrid *grid)
{
    memset(grid->items, 0, grid->end * sizeof *grid->items);
    memset(grid->buckets, 0, (grid->bucket_mask + 1) * sizeof *grid->buckets);
    memset(grid->level_counts, 0, sizeof grid->level_counts);
    grid->end = 0;
}

void pawl_box_grid_add(BoxGrid *grid, uint32_t item, Box box)
{
    GridItem *added = &grid->items[item];
    *added = (GridItem){.box = box, .present = true};
    while (box.max[0] - box.min[0] > cell_size(added->level) ||
           box.max[1] - box.min[1] > cell_size(added->level)) {
        added->level++;
    }
    uint32_t *bucket = bucket_of(grid, cell_of(added));
    added->next = *bucket;
    *bucket = item + 1;
    grid->level_counts[added->level]++;
    grid->end = item < grid->end ? grid->end : item + 1;
}

void pawl_box_grid_remove(BoxGrid *grid, uint32_t item)
{
    GridItem *removed = &grid->items[item];
    uint32_t *link = bucket_of(grid, cell_of(removed));
    while (*link != item + 1) {
        link = &grid->items[*link - 1].next;
    }
    *link = removed->next;
    removed->present = false;
    grid->level_counts[removed->level]--;
}

/* These append to the `count` items found so far, and return the new count. */
static uint32_t find_in_cell(const BoxGrid *grid, Box box, int level, GridCell cell, uint32_t count)
{
    for (uint32_t link = *bucket_of(grid, cell); link; link = grid->items[link - 1].next) {
        const GridItem *item = &grid->items[link - 1];
        if (boxes_touch(item->box, box) && item->level == level && cell_of(item).x == cell.x &&
            cell_of(item).z == cell.z) {
            grid->found[count++] = link - 1;
        }
    }
    return count;
}

static uint32_t find_in_level(const BoxGrid *grid, Box box, int level, uint32_t count)
{
    GridCell low = cell_at(box.min[0] - cell_size(level), box.min[1] - cell_size(level), level);
    GridCell high = cell_at(box.max[0], box.max[1], level);
    if ((uint64_t)(high.x - low.x + 1) * (high.z - low.z + 1) > grid->end) {
        for (uint32_t i = 0; i < grid->end; i++) {
            const GridItem *item = &grid->items[i];
            if (item->present && item->level == level && boxes_touch(item->box, box)) {
                grid->found[count++] = i;
            }
        }
        return count;
    }
    for (GridCell cell = low; cell.x <= high.x; cell.x++) {
        for (cell.z = low.z; cell.z <= high.z; cell.z++) {
            count = find_in_cell(grid, box, level, cell, count);
        }
    }
    return count;
}

uint32_t pawl_box_grid_find(const BoxGrid *grid, Box box)
{
    uint32_t count = 0;
    for (int level = 0; level < GRID_LEVELS; level++) {
        if (grid->level_counts[level] > 0) {
            count = find_in_level(grid, box, level, count);
        }
    }
    return count;
}
