/* A ray over a heightfield. It goes along the axis on which it crosses more cells, a strip of
 * blocks at a time, and looks into a strip of cells only where it is below the top of a block
 * there. In a cell its height over the ground is linear on each side of the diagonal, and it hits
 * where that stops being positive. Since only the sign is carried from one triangle to the next, no
 * crack opens between them.
 *
 * Places are in cells and heights in samples; `u` is along that axis, and `v` across it. */
#include "surface.h"

typedef enum Side { SIDE_UNKNOWN, SIDE_ABOVE, SIDE_BELOW } Side;

typedef struct FieldRay {
    const Surface *surface;
    const SurfaceRay *ray;
    float u, v, y, du, dv, dy; /* its origin, and its motion */
    float last_v;              /* the last cell */
    int32_t u_stride, v_stride;
    bool along_x;
    Side side;
    Vec entry_normal; /* of the side of the field that it comes in by; zero if it starts within */
} FieldRay;

HOT int32_t larger(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

HOT int32_t cell_across(const FieldRay *ray, float t)
{
    return (int32_t)pawl_clamp(ray->v + ray->dv * t, 0, ray->last_v);
}

HOT float lowest_between(const FieldRay *ray, float from, float to)
{
    return ray->y + pawl_min(ray->dy * from, ray->dy * to);
}

HOT uint32_t triangle_at(const FieldRay *ray, int32_t i, int32_t j, bool is_second)
{
    int32_t across = (int32_t)ray->surface->field.columns - 1;
    return (uint32_t)(2 * (ray->along_x ? j * across + i : i * across + j) + is_second);
}

HOT void meet_triangle(FieldRay *ray, int32_t i, int32_t j, bool is_second, float from, float to)
{
    const uint16_t *cell = ray->surface->field.samples + i * ray->u_stride + j * ray->v_stride;
    int32_t ahead = cell[ray->u_stride];
    int32_t beside = cell[ray->v_stride];
    int32_t own = cell[is_second ? ray->u_stride + ray->v_stride : 0];
    float rise_u = (float)(is_second ? own - beside : ahead - own);
    float rise_v = (float)(is_second ? own - ahead : beside - own);
    float closing = rise_u * ray->du + rise_v * ray->dv - ray->dy;
    float height = ray->y + ray->dy * from - (float)ahead -
                   rise_u * (ray->u - (float)(i + 1) + ray->du * from) -
                   rise_v * (ray->v - (float)j + ray->dv * from);
    if (ray->side == SIDE_UNKNOWN) {
        ray->side = height >= 0 ? SIDE_ABOVE : SIDE_BELOW;
        if (ray->side == SIDE_BELOW && !vec_is_zero(ray->entry_normal)) {
            ray->ray->hit(ray->ray, triangle_at(ray, i, j, is_second), from, ray->entry_normal);
        }
    }
    bool ends_above = height > closing * (to - from);
    if (ray->side == SIDE_ABOVE && !ends_above && closing > 0) {
        Vec slope = ray->along_x ? (Vec){rise_u, 0, rise_v} : (Vec){rise_v, 0, rise_u};
        slope *= ray->surface->per_metre * ray->surface->pitch[Y];
        ray->ray->hit(ray->ray, triangle_at(ray, i, j, is_second),
                      pawl_min(from + pawl_max(height, 0) / closing, to),
                      vec_direction(VEC_UP - slope));
        ray->side = SIDE_BELOW;
    } else if (ends_above) {
        ray->side = SIDE_ABOVE;
    }
}

static void cross_strip(FieldRay *ray, int32_t i, int32_t j, int32_t last_j, float from, float to)
{
    float slant = ray->du + ray->dv;
    for (int32_t step = last_j > j ? 1 : -1;; j += step) {
        float until =
            j == last_j ? to : pawl_clamp(((float)(j + (step > 0)) - ray->v) / ray->dv, from, to);
        float past = ray->u - (float)i + ray->v - (float)(j + 1);
        bool starts_second = past + slant * from > 0;
        bool ends_second = past + slant * until > 0;
        if (starts_second != ends_second) {
            float diagonal = pawl_clamp(-past / slant, from, until);
            meet_triangle(ray, i, j, starts_second, from, diagonal);
            from = diagonal;
        }
        meet_triangle(ray, i, j, ends_second, from, until);
        if (j == last_j || until >= ray->ray->cast->limit) {
            return;
        }
        from = until;
    }
}

/* The highest sample around the cells from `j` to `last_j` of a strip, which are at most three. */
HOT int32_t strip_top(const FieldRay *ray, int32_t i, int32_t j, int32_t last_j)
{
    const uint16_t *line = ray->surface->field.samples + i * ray->u_stride;
    const uint16_t *first = line + j * ray->v_stride;
    const uint16_t *last = line + last_j * ray->v_stride;
    int32_t u = ray->u_stride;
    int32_t v = ray->v_stride;
    return larger(larger(larger(first[0], first[u]), larger(first[v], first[u + v])),
                  larger(larger(last[0], last[u]), larger(last[v], last[u + v])));
}

HOT int32_t blocks_top(const FieldRay *ray, int32_t i, int32_t j, int32_t last_j)
{
    int32_t width = (int32_t)ray->surface->block_columns;
    int32_t stride = ray->along_x ? width : 1;
    const uint16_t *line =
        ray->surface->block_tops + (i >> BLOCK_SHIFT) * (ray->along_x ? 1 : width);
    return larger(larger(line[(j >> BLOCK_SHIFT) * stride], line[(last_j >> BLOCK_SHIFT) * stride]),
                  line[((j + last_j) >> (BLOCK_SHIFT + 1)) * stride]);
}

HOT void march(FieldRay *ray, float last_u, float from, float to)
{
    const int32_t in_block = (1 << BLOCK_SHIFT) - 1;
    const float *limit = &ray->ray->cast->limit;
    int32_t i = (int32_t)pawl_clamp(ray->u + ray->du * from, 0, last_u);
    int32_t last_i = (int32_t)pawl_clamp(ray->u + ray->du * to, 0, last_u);
    bool forward = last_i > i;
    int32_t step = forward ? 1 : -1;
    float inverse = last_i == i ? 0 : 1 / ray->du;
    float offset = (float)forward - ray->u;
    for (int32_t j = cell_across(ray, from);; i += step) {
        int32_t end = forward ? i | in_block : i & ~in_block;
        bool is_last = (last_i - end) * step <= 0;
        end = is_last ? last_i : end;
        float leave = is_last ? to : pawl_max(((float)end + offset) * inverse, from);
        int32_t last_j = cell_across(ray, leave);
        if ((float)blocks_top(ray, i, j, last_j) < lowest_between(ray, from, leave)) {
            ray->side = SIDE_ABOVE;
            i = end;
        } else {
            for (;; i += step) {
                float until = i == end ? leave : pawl_max(((float)i + offset) * inverse, from);
                int32_t next_j = cell_across(ray, until);
                if ((float)strip_top(ray, i, j, next_j) < lowest_between(ray, from, until)) {
                    ray->side = SIDE_ABOVE;
                } else {
                    cross_strip(ray, i, j, next_j, from, until);
                    if (until >= *limit) {
                        return;
                    }
                }
                if (i == end) {
                    break;
                }
                from = until;
                j = next_j;
            }
        }
        if (is_last) {
            return;
        }
        from = leave;
        j = last_j;
    }
}

void pawl_field_ray(const Surface *surface, const SurfaceRay *ray)
{
    Vec inverse = ray->cast->inverse_of_motion;
    Vec low = (surface->bounds.low - ray->origin) * inverse;
    Vec high = (surface->bounds.high + VEC_UP - ray->origin) * inverse;
    Vec enters = vec_min(low, high);
    float enter = vec_largest(enters);
    float from = pawl_max(enter, 0);
    float to = pawl_min(vec_smallest(vec_max(low, high)), ray->cast->limit);
    if (!(from <= to)) {
        return;
    }
    Vec start = (ray->origin - surface->corner) * surface->per_metre;
    Vec motion = ray->motion * surface->per_metre;
    bool along_x = fabsf(motion[X]) >= fabsf(motion[Z]);
    int32_t columns = (int32_t)surface->field.columns;
    int32_t rows = (int32_t)surface->field.rows;
    FieldRay own = {
        .surface = surface,
        .ray = ray,
        .u = along_x ? start[X] : start[Z],
        .v = along_x ? start[Z] : start[X],
        .y = start[Y],
        .du = along_x ? motion[X] : motion[Z],
        .dv = along_x ? motion[Z] : motion[X],
        .dy = motion[Y],
        .last_v = (float)((along_x ? rows : columns) - 2),
        .u_stride = along_x ? 1 : columns,
        .v_stride = along_x ? columns : 1,
        .along_x = along_x,
        .entry_normal =
            enter > 0 ? vec_signed(vec_first_axis(enters == enter), -inverse) : VEC_ZERO,
    };
    march(&own, (float)((along_x ? columns : rows) - 2), from, to);
}
