/* Searching the statics' grid. A box query reads the cells under the box. A swept shape advances
 * about a cell at a time and searches the cells that it newly covers. Rays are in statics_ray.h. */
#include "statics.h"

/* Removes the colliders that an earlier cell of this search has already listed. */
static uint32_t *drop_repeats(const PawlStatics *statics, Mask first, Mask place, uint32_t *ids,
                              const uint32_t *end)
{
    uint32_t *kept = ids;
    for (; ids < end; ids++) {
        Mask home = cell_at(statics, listed_box(statics, &statics->colliders[*ids]).low);
        *kept = *ids;
        kept += all_axes((place == first) | (place == home));
    }
    return kept;
}

uint32_t *pawl_statics_gather(const PawlStatics *statics, Box box, uint32_t mask, uint32_t *ids)
{
    CellRange range = cells_under(statics, box);
    bool is_first = true;
    EACH_CELL(range)
    {
        const Cell *cell = cell_of(statics, x, y, z);
        uint32_t *end = pawl_tree_gather(statics->nodes, cell->first, cell->first + cell->count,
                                         box, mask, ids);
        ids = is_first ? end : drop_repeats(statics, range.first, (Mask){x, y, z}, ids, end);
        is_first = false;
    }
    return statics->surface_nodes ? pawl_tree_gather(statics->surface_nodes, 0, 1, box, mask, ids)
                                  : ids;
}

void pawl_statics_cast(const PawlStatics *statics, Cast *cast, Vec origin, Vec motion, Vec half)
{
    float start;
    float leave;
    if (!clip_to_grid(statics, cast, origin, half, &start, &leave)) {
        return;
    }
    Vec cells = vec_abs(motion) * (leave - start) * statics->cells_per_metre;
    int32_t stretches = (int32_t)vec_largest(vec_min(cells, statics->last_cell + 1)) + 1;
    float length = (leave - start) / (float)stretches;
    CellRange done = {mask_lanes(1), mask_lanes(0)};
    for (int32_t i = 0; i < stretches && start + length * (float)i <= cast->limit; i++) {
        Box box = box_around(origin + motion * (start + length * (float)i), half);
        CellRange range = cells_under(statics, box_swept(box, motion * length));
        EACH_CELL(range)
        {
            Mask place = {x, y, z};
            if (any_axis((place < done.first) | (place > done.last))) {
                const Cell *cell = cell_of(statics, x, y, z);
                pawl_tree_cast(statics->nodes, cell->first, cell->first + cell->count, cast);
            }
        }
        done = range;
    }
}
