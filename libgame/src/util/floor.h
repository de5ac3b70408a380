/* A flat piece of floor, in metres: a rectangle, or a convex outline within one. */
#ifndef PAWL_UTIL_FLOOR_H
#define PAWL_UTIL_FLOOR_H

#include "ground.h"

enum { FLOOR_CORNERS = 4 };

/* A triangle repeats its last corner. */
typedef struct Outline {
    PawlVec2 corners[FLOOR_CORNERS]; /* in the order that turns from x to z */
    PawlVec2 normals[FLOOR_CORNERS]; /* outward, of the edge from each corner to the next */
    PawlVec2 middle;
} Outline;

typedef struct Floor {
    float min[2], max[2];   /* x and z */
    float height, slope[2]; /* the height is that of its plane at `min` */
    float margin;           /* by which the outline is inset */
    const Outline *outline; /* NULL: it fills its bounds */
} Floor;

/* The top of a box. */
Floor pawl_floor_on(PawlBounds box);
PawlBounds pawl_floor_bounds(const Floor *floor);
/* The floor less a margin along each edge, as far as it has the room. */
Floor pawl_floor_inset(const Floor *floor, float margin);
/* The highest or lowest part of a floor: an edge or a corner of a slope, or all of a level one. */
Floor pawl_floor_extreme(const Floor *floor, bool highest);
/* The point of `floor` nearest to `other`; where they face each other, the middle one. */
PawlVec2 pawl_floor_nearest_to(const Floor *floor, const Floor *other);

uint32_t pawl_floor_edge_count(const Floor *floor);
/* Points outward, with length 1. */
PawlVec2 pawl_floor_edge_normal(const Floor *floor, uint32_t edge);
/* `point`, moved along the edge's normal until it is `beyond` outside the edge. */
PawlVec2 pawl_floor_beyond_edge(const Floor *floor, uint32_t edge, PawlVec2 point, float beyond);

/* That of a rectangle too. It leaves out the margin. */
Outline pawl_floor_outline(const Floor *floor);

/* Where a move from a point on a floor crosses its edge. */
typedef struct FloorExit {
    float share; /* of the move; 1 or more if it stays inside */
    PawlVec2 normal;
} FloorExit;

FloorExit pawl_floor_exit(const Floor *floor, PawlVec2 point, PawlVec2 move);

PawlVec2 pawl_outline_nearest(const Outline *outline, PawlVec2 point, float margin);
bool pawl_outline_holds(const Outline *outline, PawlVec2 point, float margin);

static inline PawlVec2 floor_nearest(const Floor *floor, PawlVec2 point)
{
    if (floor->outline) {
        return pawl_outline_nearest(floor->outline, point, floor->margin);
    }
    return pawl_vec2(pawl_clamp(point.x, floor->min[0], floor->max[0]),
                     pawl_clamp(point.y, floor->min[1], floor->max[1]));
}

/* Whether a point is inside by more than `margin`. */
static inline bool floor_holds(const Floor *floor, PawlVec2 point, float margin)
{
    bool in_bounds = (point.x - floor->min[0] > margin) & (floor->max[0] - point.x > margin) &
                     (point.y - floor->min[1] > margin) & (floor->max[1] - point.y > margin);
    return in_bounds &&
           (!floor->outline || pawl_outline_holds(floor->outline, point, floor->margin + margin));
}

static inline PawlVec2 floor_middle(const Floor *floor)
{
    if (floor->outline) {
        return floor->outline->middle;
    }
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
