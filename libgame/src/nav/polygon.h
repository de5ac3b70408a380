/* Convex polygons on the ground, in millimetres. A rectangle needs no corners, and is worked on in
 * integers. Edges along an axis lie on whole millimetres, so those that meet are equal. */
#ifndef PAWL_NAV_POLYGON_H
#define PAWL_NAV_POLYGON_H

#include "util/job.h"
#include "util/millimetres.h"

typedef struct Point {
    double x, z;
} Point;

/* A linear function of the ground. As a surface it gives the height; as a half-plane it holds the
 * points at which it is negative. */
typedef struct Linear {
    double x, z, base;
} Linear;

typedef struct Polygon {
    Rect rect;             /* holds it; empty if the polygon is */
    uint32_t first, count; /* in a pool, in the order that turns from x to z; 0: it is `rect` */
} Polygon;

typedef PAWL_ARRAY(Polygon) Polygons;

/* A stack of corners: setting its count back frees the polygons made since. */
typedef struct CornerPool {
    Job *job;
    PAWL_ARRAY(Point) corners;
} CornerPool;

static inline double point_dot(Point a, Point b)
{
    return a.x * b.x + a.z * b.z;
}

static inline Point point_sub(Point a, Point b)
{
    return (Point){a.x - b.x, a.z - b.z};
}

static inline Linear linear_constant(double value)
{
    return (Linear){.base = value};
}

static inline bool linear_is_constant(Linear linear)
{
    return (linear.x == 0) & (linear.z == 0);
}

static inline double linear_at(Linear linear, Point point)
{
    return linear.x * point.x + linear.z * point.z + linear.base;
}

static inline double linear_slope(Linear linear)
{
    return sqrt(linear.x * linear.x + linear.z * linear.z);
}

static inline Linear linear_plus(Linear linear, double value)
{
    linear.base += value;
    return linear;
}

static inline Linear linear_sub(Linear a, Linear b)
{
    return (Linear){a.x - b.x, a.z - b.z, a.base - b.base};
}

/* The inner side of a polygon's edge, scaled by the edge's length. */
static inline Linear edge_half_plane(Point from, Point to)
{
    Point outward = {to.z - from.z, from.x - to.x};
    return (Linear){outward.x, outward.z, -point_dot(outward, from)};
}

static inline void rect_corners(Rect rect, Point corners[4])
{
    corners[0] = (Point){rect.min[0], rect.min[1]};
    corners[1] = (Point){rect.max[0], rect.min[1]};
    corners[2] = (Point){rect.max[0], rect.max[1]};
    corners[3] = (Point){rect.min[0], rect.max[1]};
}

static inline bool polygon_is_empty(Polygon polygon)
{
    return rect_is_empty(polygon.rect);
}

static inline bool polygons_are_same(Polygon a, Polygon b)
{
    return a.count == b.count && a.first == b.first && rect_contains(a.rect, b.rect) &&
           rect_contains(b.rect, a.rect);
}

/* None of these changes the polygon that it is given. If the job fails, results are empty. */

/* `corners` must not be in the pool. */
Polygon pawl_polygon_from_corners(CornerPool *pool, const Point *corners, uint32_t count);
/* The part in a half-plane. Its `rect` may be loose. */
Polygon pawl_polygon_clip(CornerPool *pool, Polygon polygon, Linear half_plane);
Polygon pawl_polygon_clip_to_rect(CornerPool *pool, Polygon polygon, Rect rect);
/* The part of `a` that is inside `b` by at least `inset`. */
Polygon pawl_polygon_common(CornerPool *pool, Polygon a, Polygon b, int32_t inset);
/* Ends a series of clips that began when the pool's count was `mark`: frees all but the result, and
 * fits its `rect`. A sliver, under 0.4 mm wide, becomes empty. */
Polygon pawl_polygon_finish(CornerPool *pool, Polygon polygon, size_t mark);

/* subtract.c: appends to `out` polygons that cover `polygon` less `cutters`, which is left as it
 * was. The job fails if `out` outgrows `limit`. */
void pawl_polygon_subtract(CornerPool *pool, Polygon polygon, Polygons *cutters, Polygons *out,
                           size_t limit);

#endif
