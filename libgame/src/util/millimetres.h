/* Rectangles, boxes and planes in whole millimetres, so that edges that meet are equal.
 * Axis 0 is x and axis 1 is z. */
#ifndef PAWL_UTIL_MILLIMETRES_H
#define PAWL_UTIL_MILLIMETRES_H

#include "box_tree.h"

#include <pawl/core/math.h>

typedef struct Rect {
    int32_t min[2], max[2];
} Rect;

static inline int32_t int_min(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t int_max(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

/* Rounds, and clamps to twice the extent of any level. NaN gives the low end. */
static inline int32_t nearest_whole(double value)
{
    const double limit = 1 << 24;
    value = value > -limit ? value : -limit;
    value = value < limit ? value : limit;
    return (int32_t)(value + limit + 0.5) - (1 << 24);
}

static inline int32_t millimetres(double metres)
{
    return nearest_whole(metres * 1000);
}

static inline float metres(double millimetres)
{
    return (float)(millimetres * 0.001);
}

static inline Rect rect_common(Rect a, Rect b)
{
    return (Rect){{int_max(a.min[0], b.min[0]), int_max(a.min[1], b.min[1])},
                  {int_min(a.max[0], b.max[0]), int_min(a.max[1], b.max[1])}};
}

static inline bool rect_is_empty(Rect rect)
{
    return (rect.min[0] >= rect.max[0]) | (rect.min[1] >= rect.max[1]);
}

static inline int64_t rect_area(Rect rect)
{
    return (int64_t)(rect.max[0] - rect.min[0]) * (rect.max[1] - rect.min[1]);
}

static inline bool rect_contains(Rect outer, Rect inner)
{
    return (outer.min[0] <= inner.min[0]) & (outer.min[1] <= inner.min[1]) &
           (outer.max[0] >= inner.max[0]) & (outer.max[1] >= inner.max[1]);
}

static inline Rect rect_grown(Rect rect, int32_t x, int32_t z)
{
    return (Rect){{rect.min[0] - x, rect.min[1] - z}, {rect.max[0] + x, rect.max[1] + z}};
}

static inline Rect box_rect(Box box)
{
    return (Rect){{box.min[0], box.min[1]}, {box.max[0], box.max[1]}};
}

static inline Box rect_box(Rect rect, int32_t bottom, int32_t top)
{
    return (Box){{rect.min[0], rect.min[1], bottom}, {rect.max[0], rect.max[1], top}};
}

static inline Box box_grown(Box box, int32_t by)
{
    return rect_box(rect_grown(box_rect(box), by, by), box.min[2] - by, box.max[2] + by);
}

static inline Box box_from_bounds(PawlBounds bounds)
{
    return (Box){{millimetres(bounds.min.x), millimetres(bounds.min.z), millimetres(bounds.min.y)},
                 {millimetres(bounds.max.x), millimetres(bounds.max.z), millimetres(bounds.max.y)}};
}

#endif
