/* A spatial index of boxes that come and go: a hierarchical hash grid, seen from above.
 *
 * A box is filed under the cell that holds its low corner, on the finest level whose cells are as
 * large as it is. So adding, removing and finding cost the same however many boxes are far away. */
#ifndef PAWL_UTIL_BOX_GRID_H
#define PAWL_UTIL_BOX_GRID_H

#include "box_tree.h"

enum { GRID_LEVELS = 9 };

typedef struct GridItem {
    Box box;
    uint32_t next; /* in its bucket, plus one */
    uint8_t level;
    bool present;
} GridItem;

typedef struct BoxGrid {
    GridItem *items;
    uint32_t end;      /* no item from here on has been present */
    uint32_t *buckets; /* each one's first item, plus one */
    uint32_t bucket_mask;
    uint32_t level_counts[GRID_LEVELS];
    uint32_t *found; /* the last search's results */
} BoxGrid;

/* For items numbered below `capacity`. Check the arena's `failed`. */
BoxGrid pawl_box_grid_create(PawlArena *arena, uint32_t capacity);
void pawl_box_grid_clear(BoxGrid *grid);
/* The item must not be present. */
void pawl_box_grid_add(BoxGrid *grid, uint32_t item, Box box);
/* The item must be present. */
void pawl_box_grid_remove(BoxGrid *grid, uint32_t item);
/* Lists in `found` the items that overlap or touch a box, and returns their number. Their order
 * depends on the grid's history. */
uint32_t pawl_box_grid_find(const BoxGrid *grid, Box box);

#endif
