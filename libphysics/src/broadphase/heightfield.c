/* A heightfield's triangles, which are made from its samples when they are needed. A shape's move
 * is followed across the grid one strip of cells at a time, along the axis on which it crosses
 * more, so that each cell is met once and near ones first. Rays are in heightfield_ray.c. */
#include "surface.h"

#include <string.h>

static void find_block_tops(Surface *surface, PawlArena *arena)
{
    const PawlHeightfield *field = &surface->field;
    surface->block_columns = ((field->columns - 2) >> BLOCK_SHIFT) + 1;
    size_t block_rows = ((field->rows - 2) >> BLOCK_SHIFT) + 1;
    uint16_t *tops = pawl_arena_alloc(arena, surface->block_columns * block_rows, sizeof *tops);
    surface->block_tops = tops;
    for (size_t row = 0; tops && row + 1 < field->rows; row++) {
        const uint16_t *cell = field->samples + row * field->columns;
        for (uint32_t column = 0; column + 1 < field->columns; column++, cell++) {
            const uint16_t corners[] = {cell[0], cell[1], cell[field->columns],
                                        cell[field->columns + 1]};
            uint16_t *top =
                &tops[(row >> BLOCK_SHIFT) * surface->block_columns + (column >> BLOCK_SHIFT)];
            for (size_t i = 0; i < PAWL_COUNT(corners); i++) {
                *top = corners[i] > *top ? corners[i] : *top;
            }
        }
    }
}

void pawl_field_build(Surface *surface, const PawlHeightfield *field, PawlArena *arena)
{
    size_t count = (size_t)field->columns * field->rows;
    uint16_t *samples = pawl_arena_alloc(arena, count, sizeof *samples);
    if (!samples) {
        return;
    }
    PawlVec3 pitch = pawl_heightfield_pitch(field);
    surface->field = *field;
    surface->field.samples = memcpy(samples, field->samples, count * sizeof *samples);
    surface->corner = vec_from(field->bounds.min);
    surface->pitch = vec_from(pitch);
    surface->per_metre = vec_all(1) / (surface->pitch + (Vec){0, 0, 0, 1});
    surface->bounds =
        (Box){surface->corner - VEC_UP * PAWL_HEIGHTFIELD_DEPTH, vec_from(field->bounds.max)};
    find_block_tops(surface, arena);
}

/* A cell's corners: at -z from -x, and then at +z. */
typedef struct FieldCell {
    Vec corners[4];
    uint32_t number;
    TriangleKind kind;
} FieldCell;

HOT FieldCell field_cell(const Surface *surface, uint32_t column, uint32_t row, Vec origin)
{
    const PawlHeightfield *field = &surface->field;
    const uint16_t *samples = field->samples + (size_t)row * field->columns + column;
    Mask place = {(int32_t)column, 0, (int32_t)row};
    const Mask places[] = {place + (Mask){0, samples[0], 0}, place + (Mask){1, samples[1], 0},
                           place + (Mask){0, samples[field->columns], 1},
                           place + (Mask){1, samples[field->columns + 1], 1}};
    bool is_inner = column - 1 < field->columns - 3 && row - 1 < field->rows - 3 &&
                    field->columns > 2 && field->rows > 2;
    FieldCell cell;
    cell.number = row * (field->columns - 1) + column;
    cell.kind = is_inner ? TRIANGLE_INNER_COLUMN : TRIANGLE_RIM_COLUMN;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        cell.corners[i] =
            surface->corner + __builtin_convertvector(places[i], Vec) * surface->pitch - origin;
    }
    return cell;
}

HOT void set_triangle(Triangle *triangle, const Surface *surface, const FieldCell *cell,
                      uint32_t half, Vec origin)
{
    triangle->corners[0] = cell->corners[2];
    triangle->corners[1] = cell->corners[half ? 3 : 1];
    triangle->corners[2] = cell->corners[half ? 1 : 0];
    triangle->normal = triangle_normal(triangle->corners);
    triangle->bottom = surface->bounds.low[Y] - origin[Y];
    triangle->index = 2 * cell->number + half;
    triangle->kind = cell->kind;
}

Triangle pawl_field_triangle(const Surface *surface, uint32_t index, Vec origin)
{
    uint32_t across = surface->field.columns - 1;
    FieldCell cell = field_cell(surface, index / 2 % across, index / 2 / across, origin);
    Triangle triangle;
    set_triangle(&triangle, surface, &cell, index % 2, origin);
    return triangle;
}

/* `lowest` is the least height of the shape over the cell, as a sample. `diagonal` is the least and
 * the most that it has of column plus row. */
HOT void search_cell(const Surface *surface, TriangleSearch *search, int32_t column, int32_t row,
                     float lowest, const float diagonal[2])
{
    const uint16_t *first = surface->field.samples + (size_t)row * surface->field.columns + column;
    const uint16_t *second = first + surface->field.columns;
    int32_t shared = first[1] > second[0] ? first[1] : second[0];
    float middle = (float)(column + row + 1);
    bool reaches_first =
        (diagonal[0] <= middle) & ((float)(first[0] > shared ? first[0] : shared) >= lowest);
    bool reaches_second =
        (diagonal[1] >= middle) & ((float)(second[1] > shared ? second[1] : shared) >= lowest);
    if (!(reaches_first | reaches_second)) {
        return;
    }
    const FieldCell cell = field_cell(surface, (uint32_t)column, (uint32_t)row, search->origin);
    Triangle triangle;
    if (reaches_first) {
        set_triangle(&triangle, surface, &cell, 0, search->origin);
        offer_triangle(search, &triangle);
    }
    if (reaches_second) {
        set_triangle(&triangle, surface, &cell, 1, search->origin);
        offer_triangle(search, &triangle);
    }
}

void pawl_field_search(const Surface *surface, TriangleSearch *search)
{
    /* In cells and samples. */
    Vec world_start = search->origin + search->start;
    Vec start = (world_start - surface->corner) * surface->per_metre;
    Vec motion = search->motion * surface->per_metre;
    Vec padding = vec_all(rounding_margin(vec_abs(world_start) + vec_abs(surface->corner)));
    Vec half = (search_half(search) + padding) * surface->per_metre;
    const Vec last = {(float)surface->field.columns - 2, 0, (float)surface->field.rows - 2};
    Vec round = vec_all(search->asker.radius) * surface->per_metre;
    float slant = half[X] + half[Z] - round[X] - round[Z] + vec_length(vec_flat(round));

    int along = fabsf(motion[X]) >= fabsf(motion[Z]) ? X : Z;
    int across = X + Z - along;
    float from = start[along];
    float rate = motion[along];
    float reach = half[along];
    float way = rate < 0 ? -1 : 1;
    float inverse = fabsf(rate) > 1e-20f ? 1 / rate : way * FAR;
    int32_t strip = (int32_t)pawl_clamp(from - way * reach, 0, last[along]);
    int32_t end =
        (int32_t)pawl_clamp(from + rate * search->limit + way * reach, 0, last[along]) + (int)way;
    for (; strip != end; strip += (int)way) {
        float middle = (float)strip + 0.5f - from;
        float enter = pawl_max((middle - way * (0.5f + reach)) * inverse, 0);
        float leave = pawl_min((middle + way * (0.5f + reach)) * inverse, search->limit);
        if (enter > search->limit) {
            return;
        }
        Vec entry = start + motion * enter;
        Vec exit = start + motion * pawl_max(leave, enter);
        Vec low = vec_min(entry, exit) - half;
        Vec high = vec_max(entry, exit) + half;
        if (high[across] < 0 || low[across] > last[across] + 1) {
            continue;
        }
        const float diagonal[] = {pawl_min(entry[X] + entry[Z], exit[X] + exit[Z]) - slant,
                                  pawl_max(entry[X] + entry[Z], exit[X] + exit[Z]) + slant};
        int32_t most = (int32_t)pawl_clamp(high[across], 0, last[across]);
        for (int32_t i = (int32_t)pawl_clamp(low[across], 0, last[across]); i <= most; i++) {
            search_cell(surface, search, along == X ? strip : i, along == X ? i : strip, low[Y],
                        diagonal);
        }
    }
}
