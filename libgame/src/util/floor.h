/* A flat, convex piece of floor, in metres. It is a rectangle, but only navigation may rely on
 * that: other code uses these functions, which would suit any convex polygon. */
#ifndef PAWL_UTIL_FLOOR_H
#define PAWL_UTIL_FLOOR_H

#include "ground.h"

typedef struct Floor {
    float min[2], max[2];   /* x and z */
    float height, slope[2]; /* the height is that at `min` */
} Floor;

/* The top of a box. */
Floor pawl_floor_on(PawlBounds box);
PawlBounds pawl_floor_bounds(const Floor *floor);
/* The floor less a margin along each edge, as far as it has the room. */
Floor pawl_floor_inset(const Floor *floor, float margin);
/* The highest or lowest part of a floor: an edge of a ramp, or all of a level one. */
Floor pawl_floor_extreme(const Floor *floor, bool highest);
/* The point of `floor` nearest to `other`; where they face each other, the middle one. */
PawlVec2 pawl_floor_nearest_to(const Floor *floor, const Floor *other);

uint32_t pawl_floor_edge_count(const Floor *floor);
/* Points outward, with length 1. */
PawlVec2 pawl_floor_edge_normal(const Floor *floor, uint32_t edge);
/* `point`, moved along the edge's normal until it is `beyond` outside the edge. */
PawlVec2 pawl_floor_beyond_edge(const Floor *floor, uint32_t edge, PawlVec2 point, float beyond);

static inline PawlVec2 floor_nearest(const Floor *floor, PawlVec2 point)
{
    return pawl_vec2(pawl_clamp(point.x, floor->min[0], floor->max[0]),
                     pawl_clamp(point.y, floor->min[1], floor->max[1]));
}

static inline PawlVec2 floor_middle(const Floor *floor)
{
    return pawl_vec2((floor->min[0] + floor->max[0]) * 0.5f,
                     (floor->min[1] + floor->max[1]) * 0.5f);
}

/* `point` at the floor's height there. */
static inline PawlVec3 floor_point(const Floor *floor, PawlVec2 point)
{
    float rise =
        floor->slope[0] * (point.x - floor->min[0]) + floor->slope[1] * (point.y - floor->min[1]);
    return pawl_vec3(point.x, floor->height + rise, point.y);
}

static inline PawlVec3 floor_nearest_point(const Floor *floor, PawlVec2 point)
{
    return floor_point(floor, floor_nearest(floor, point));
}

#endif
