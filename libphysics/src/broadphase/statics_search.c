/* Searching the statics' grid. A box query reads the cells under the box. A swept shape advances
 * about a cell at a time and searches the cells that it newly covers. A ray steps from cell to
 * cell (Amanatides and Woo's traversal), testing four boxes at once, until the next cell starts
 * beyond its nearest hit. */
#include "statics.h"

/* Removes the colliders that an earlier cell of this search has already listed. */
static uint32_t *drop_repeats(const PawlStatics *statics, CellRange search, int32_t column,
                              int32_t row, uint32_t *ids, const uint32_t *end)
{
    uint32_t *kept = ids;
    for (; ids < end; ids++) {
        Mask home = cell_at(statics, listed_box(statics, &statics->colliders[*ids]).low);
        *kept = *ids;
        kept += (column == search.first_column || column == home[X]) &&
                (row == search.first_row || row == home[Z]);
    }
    return kept;
}

uint32_t *pawl_statics_gather(const PawlStatics *statics, Box box, uint32_t mask, uint32_t *ids)
{
    CellRange range = cells_under(statics, box);
    for (int32_t row = range.first_row; row <= range.last_row; row++) {
        for (int32_t column = range.first_column; column <= range.last_column; column++) {
            Cell cell = statics->cells[row * statics->columns + column];
            uint32_t *end = pawl_tree_gather(statics->nodes, cell.first, cell.end, box, mask, ids);
            bool is_first = row == range.first_row && column == range.first_column;
            ids = is_first ? end : drop_repeats(statics, range, column, row, ids, end);
        }
    }
    return ids;
}

/* The fractions between which the cast is within the grid. False if it never is. */
HOT bool clip_to_grid(const PawlStatics *statics, const Cast *cast, Vec origin, Vec half,
                      float *enter, float *leave)
{
    Vec inverse = {cast->inverse[X][0], cast->inverse[Y][0], cast->inverse[Z][0]};
    Vec low = (statics->bounds.low - half - origin) * inverse;
    Vec high = (statics->bounds.high + half - origin) * inverse;
    *enter = pawl_max(vec_largest(vec_min(low, high)), 0);
    *leave = pawl_min(vec_smallest(vec_max(low, high)), 1);
    return *enter <= *leave;
}

static bool in_range(CellRange range, int32_t column, int32_t row)
{
    return column >= range.first_column && column <= range.last_column && row >= range.first_row &&
           row <= range.last_row;
}

/* Advances in stretches about a cell long, and searches the cells that each stretch adds. */
void pawl_statics_cast(const PawlStatics *statics, Cast *cast, Vec origin, Vec motion, Vec half)
{
    float start;
    float leave;
    if (!clip_to_grid(statics, cast, origin, half, &start, &leave)) {
        return;
    }
    float cells =
        vec_largest(vec_abs(vec_flat(motion))) * (leave - start) * statics->cells_per_metre;
    int32_t stretches = (int32_t)pawl_min(cells, (float)(statics->columns + statics->rows)) + 1;
    float length = (leave - start) / (float)stretches;
    CellRange done = {0, -1, 0, -1};
    for (int32_t i = 0; i < stretches && start + length * (float)i <= cast->limit; i++) {
        Box box = box_around(origin + motion * (start + length * (float)i), half);
        CellRange range = cells_under(statics, box_swept(box, motion * length));
        for (int32_t row = range.first_row; row <= range.last_row; row++) {
            for (int32_t column = range.first_column; column <= range.last_column; column++) {
                if (!in_range(done, column, row)) {
                    Cell cell = statics->cells[row * statics->columns + column];
                    pawl_tree_cast(statics->nodes, cell.first, cell.end, cast);
                }
            }
        }
        done = range;
    }
}

/* The nearest box so far in each lane. */
typedef struct Nearest {
    Vec fractions;
    Mask ids, nodes;
} Nearest;

/* Tests the boxes without branching. A node in which the ray crosses a subtree or another shape
 * goes to the general cast. */
HOT void ray_cell(const PawlStatics *statics, Cast *cast, Cell cell, Nearest *nearest)
{
    for (uint32_t i = cell.first; i < cell.end; i++) {
        const Node *node = &statics->nodes[i];
        Vec enter;
        Vec leave;
        Mask crossed = cast_crosses(cast, node, &enter, &leave);
        if (__builtin_expect(mask_bits(crossed & node->lanes) != 0, 0)) {
            pawl_tree_cast(statics->nodes, i, i + 1, cast);
            continue;
        }
        Mask nearer = (enter < nearest->fractions) |
                      ((enter == nearest->fractions) & (node->lanes < nearest->ids));
        nearer &= crossed & (enter >= 0);
        nearest->fractions = vec_select(nearer, enter, nearest->fractions);
        nearest->ids ^= nearer & (nearest->ids ^ node->lanes);
        nearest->nodes ^= nearer & (nearest->nodes ^ mask_lanes(i));
    }
}

HOT uint32_t pick_nearest(const PawlStatics *statics, const Nearest *nearest, float limit, Box *box)
{
    Vec fraction = smallest_lane(nearest->fractions);
    /* Ids are below 2^24, so floats hold them exactly. */
    Vec ids = vec_select(nearest->fractions == fraction, __builtin_convertvector(nearest->ids, Vec),
                         vec_lanes(FAR));
    unsigned lane = (unsigned)__builtin_ctz(mask_bits(ids == smallest_lane(ids)));
    *box = node_box(&statics->nodes[nearest->nodes[lane]], lane);
    return fraction[0] <= limit ? (uint32_t)nearest->ids[lane] : ID_NONE;
}

uint32_t pawl_statics_ray(const PawlStatics *statics, Cast *cast, Vec origin, Vec motion, Box *box)
{
    float start;
    float leave;
    if (!clip_to_grid(statics, cast, origin, VEC_ZERO, &start, &leave)) {
        return ID_NONE;
    }
    Vec inverse = {cast->inverse[X][0], 0, cast->inverse[Z][0]};
    Mask place = cell_at(statics, origin + motion * start);
    Mask forward = inverse > 0;
    /* Lanes X and Z: the next grid line on that axis, and the one at the grid's edge. */
    Vec line = __builtin_convertvector(place - forward, Vec);
    Vec edge =
        vec_select(forward, (Vec){(float)statics->columns, 0, (float)statics->rows}, VEC_ZERO);
    Vec turn = vec_select(forward, vec_lanes(1), vec_lanes(-1));
    Vec corner = statics->bounds.low - origin;
    int32_t index = place[Z] * statics->columns + place[X];
    int32_t column_step = forward[X] ? 1 : -1;
    int32_t row_step = forward[Z] ? statics->columns : -statics->columns;
    Nearest nearest = {vec_lanes(cast->limit), mask_lanes(ID_NONE)};
    for (;;) {
        ray_cell(statics, cast, statics->cells[index], &nearest);
        Vec next = (corner + line * statics->cell_size) * inverse;
        bool across = next[X] < next[Z];
        Mask moves = mask_lanes(-(uint32_t)across) ^ (Mask) { 0, 0, -1, 0 };
        float limit = pawl_min(pawl_min(cast->limit, leave), smallest_lane(nearest.fractions)[0]);
        if (pawl_min(next[X], next[Z]) >= limit || (mask_bits(moves & (line == edge)) & 5)) {
            break;
        }
        index += across ? column_step : row_step;
        line += (Vec)(moves & (Mask)turn);
    }
    return pick_nearest(statics, &nearest, cast->limit, box);
}
