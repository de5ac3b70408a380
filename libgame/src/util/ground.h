/* Points seen from above: a PawlVec2's .x is x and its .y is z. */
#ifndef PAWL_UTIL_GROUND_H
#define PAWL_UTIL_GROUND_H

#include <pawl/core/math.h>

static inline PawlVec2 on_ground(PawlVec3 point)
{
    return pawl_vec2(point.x, point.z);
}

static inline bool is_same_point(PawlVec2 a, PawlVec2 b)
{
    return (a.x == b.x) & (a.y == b.y);
}

static inline float ground_distance(PawlVec2 a, PawlVec2 b)
{
    float x = a.x - b.x;
    float z = a.y - b.y;
    return sqrtf(x * x + z * z);
}

#endif
