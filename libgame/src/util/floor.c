#include "floor.h"

Floor pawl_floor_on(PawlBounds box)
{
    return (Floor){
        .min = {box.min.x, box.min.z}, .max = {box.max.x, box.max.z}, .height = box.max.y};
}

PawlBounds pawl_floor_bounds(const Floor *floor)
{
    return (PawlBounds){
        pawl_vec3(floor->min[0], pawl_floor_extreme(floor, false).height, floor->min[1]),
        pawl_vec3(floor->max[0], pawl_floor_extreme(floor, true).height, floor->max[1])};
}

Floor pawl_floor_inset(const Floor *floor, float margin)
{
    Floor inner = *floor;
    for (int axis = 0; axis < 2; axis++) {
        float inset = pawl_min(margin, (floor->max[axis] - floor->min[axis]) * 0.5f);
        inner.min[axis] += inset;
        inner.max[axis] = pawl_max(inner.min[axis], inner.max[axis] - inset);
        inner.height += floor->slope[axis] * inset;
    }
    return inner;
}

Floor pawl_floor_extreme(const Floor *floor, bool highest)
{
    Floor part = *floor;
    for (int axis = 0; axis < 2; axis++) {
        if (part.slope[axis] != 0 && (part.slope[axis] > 0) == highest) {
            part.height += part.slope[axis] * (part.max[axis] - part.min[axis]);
            part.min[axis] = part.max[axis];
        } else if (part.slope[axis] != 0) {
            part.max[axis] = part.min[axis];
        }
    }
    return part;
}

PawlVec2 pawl_floor_nearest_to(const Floor *floor, const Floor *other)
{
    PawlVec2 middle;
    for (int axis = 0; axis < 2; axis++) {
        middle.raw[axis] = (pawl_max(floor->min[axis], other->min[axis]) +
                            pawl_min(floor->max[axis], other->max[axis])) *
                           0.5f;
    }
    return floor_nearest(floor, middle);
}

/* The edges face -x, +x, -z and +z. */
uint32_t pawl_floor_edge_count(const Floor *floor)
{
    return 2 * PAWL_COUNT(floor->min);
}

PawlVec2 pawl_floor_edge_normal(const Floor *floor, uint32_t edge)
{
    (void)floor;
    PawlVec2 normal = pawl_vec2(0, 0);
    normal.raw[edge / 2] = edge % 2 ? 1.0f : -1.0f;
    return normal;
}

PawlVec2 pawl_floor_beyond_edge(const Floor *floor, uint32_t edge, PawlVec2 point, float beyond)
{
    point.raw[edge / 2] = edge % 2 ? floor->max[edge / 2] + beyond : floor->min[edge / 2] - beyond;
    return point;
}
