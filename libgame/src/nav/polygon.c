/* Clipping convex polygons, by the method of Sutherland and Hodgman. */
#include "polygon.h"

#include <string.h>

#define ON_LINE 0.01 /* a corner this near a line is not cut off by it */
#define SLIVER 0.2   /* a polygon's least mean width */

/* Room for `count` corners on top of the pool, or NULL. It may move the others. */
static Point *reserve(CornerPool *pool, uint32_t count)
{
    if (!pawl_array_reserve(pool->job->allocator, &pool->corners, count)) {
        job_out_of_memory(pool->job);
        return NULL;
    }
    return pool->corners.items + pool->corners.count;
}

static Polygon take_reserved(CornerPool *pool, Rect rect, uint32_t count)
{
    pool->corners.count += count;
    return (Polygon){.rect = rect, .first = (uint32_t)pool->corners.count - count, .count = count};
}

Polygon pawl_polygon_from_corners(CornerPool *pool, const Point *corners, uint32_t count)
{
    size_t mark = pool->corners.count;
    Point *room = reserve(pool, count);
    if (!room) {
        return (Polygon){0};
    }
    memcpy(room, corners, count * sizeof *corners);
    return pawl_polygon_finish(pool, take_reserved(pool, (Rect){.max = {1, 1}}, count), mark);
}

static Point crossing(Point from, Point to, double share, Linear line)
{
    Point point = {from.x + (to.x - from.x) * share, from.z + (to.z - from.z) * share};
    point.x = line.z == 0 ? -line.base * line.x : point.x;
    point.z = line.x == 0 ? -line.base * line.z : point.z;
    return point;
}

/* A line along an axis must have a gradient of 1 or -1. */
static Polygon clip_corners(CornerPool *pool, Polygon polygon, Linear line)
{
    Point own[4];
    uint32_t count = polygon.count ? polygon.count : 4;
    Point *out = reserve(pool, 2 * count);
    if (!out) {
        return (Polygon){0};
    }
    if (!polygon.count) {
        rect_corners(polygon.rect, own);
    }
    const Point *corners = polygon.count ? pool->corners.items + polygon.first : own;
    double tolerance = ON_LINE * (fabs(line.x) + fabs(line.z));
    bool some_outside = false;
    bool some_inside = false;
    for (uint32_t i = 0; i < count; i++) {
        double value = linear_at(line, corners[i]);
        some_outside |= value > tolerance;
        some_inside |= value < -tolerance;
    }
    if (!(some_inside & some_outside)) {
        return some_inside ? polygon : (Polygon){0};
    }
    uint32_t kept = 0;
    Point from = corners[count - 1];
    double before = linear_at(line, from);
    for (uint32_t i = 0; i < count; i++) {
        double value = linear_at(line, corners[i]);
        if ((before < -tolerance && value > tolerance) ||
            (before > tolerance && value < -tolerance)) {
            out[kept++] = crossing(from, corners[i], before / (before - value), line);
        }
        if (value <= tolerance) {
            out[kept++] = corners[i];
        }
        from = corners[i];
        before = value;
    }
    return take_reserved(pool, polygon.rect, kept);
}

/* Keeps what is below `at` on an axis or, if `sign` is negative, above it. */
static Polygon clip_on_axis(CornerPool *pool, Polygon polygon, int axis, int sign, int32_t at)
{
    int32_t *bound = sign > 0 ? &polygon.rect.max[axis] : &polygon.rect.min[axis];
    if ((*bound - at) * sign <= 0) {
        return polygon;
    }
    *bound = at;
    if (!polygon.count || polygon_is_empty(polygon)) {
        return polygon;
    }
    return clip_corners(pool, polygon,
                        (Linear){.x = axis ? 0 : sign, .z = axis ? sign : 0, .base = -sign * at});
}

Polygon pawl_polygon_clip(CornerPool *pool, Polygon polygon, Linear half_plane)
{
    if (polygon_is_empty(polygon) || linear_is_constant(half_plane)) {
        return half_plane.base < 0 ? polygon : (Polygon){0};
    }
    if (half_plane.x != 0 && half_plane.z != 0) {
        return clip_corners(pool, polygon, half_plane);
    }
    double gradient = half_plane.x + half_plane.z;
    return clip_on_axis(pool, polygon, half_plane.x == 0, gradient > 0 ? 1 : -1,
                        nearest_whole(-half_plane.base / gradient));
}

Polygon pawl_polygon_clip_to_rect(CornerPool *pool, Polygon polygon, Rect rect)
{
    Rect common = rect_common(polygon.rect, rect);
    if (!polygon.count || rect_is_empty(common)) {
        return (Polygon){.rect = common};
    }
    for (int axis = 0; axis < 2; axis++) {
        polygon = clip_on_axis(pool, polygon, axis, -1, rect.min[axis]);
        polygon = clip_on_axis(pool, polygon, axis, 1, rect.max[axis]);
    }
    return polygon;
}

Polygon pawl_polygon_common(CornerPool *pool, Polygon a, Polygon b, int32_t inset)
{
    if (!b.count) {
        return pawl_polygon_clip_to_rect(pool, a, rect_grown(b.rect, -inset, -inset));
    }
    for (uint32_t i = 0, last = b.count - 1; i < b.count && !polygon_is_empty(a); last = i++) {
        const Point *corners = pool->corners.items + b.first;
        Linear edge = edge_half_plane(corners[last], corners[i]);
        a = pawl_polygon_clip(pool, a, linear_plus(edge, inset * (fabs(edge.x) + fabs(edge.z))));
    }
    return a;
}

/* The same polygon with the least `rect`, and without its corners if it fills that. */
static Polygon fitted(const Point *corners, Polygon polygon)
{
    Point low = corners[0];
    Point high = corners[0];
    double twice_area = 0;
    for (uint32_t i = 1; i < polygon.count; i++) {
        Point point = corners[i];
        low = (Point){point.x < low.x ? point.x : low.x, point.z < low.z ? point.z : low.z};
        high = (Point){point.x > high.x ? point.x : high.x, point.z > high.z ? point.z : high.z};
        Point before = point_sub(corners[i - 1], corners[0]);
        Point here = point_sub(point, corners[0]);
        twice_area += before.x * here.z - before.z * here.x;
    }
    Point size = point_sub(high, low);
    if (!(twice_area > 2 * SLIVER * sqrt(point_dot(size, size)))) {
        return (Polygon){0};
    }
    const double outward = 0.5 - ON_LINE;
    polygon.rect = (Rect){{nearest_whole(low.x - outward), nearest_whole(low.z - outward)},
                          {nearest_whole(high.x + outward), nearest_whole(high.z + outward)}};
    bool fills = polygon.count == 4 &&
                 twice_area > 2 * (double)rect_area(polygon.rect) - ON_LINE * (size.x + size.z);
    return fills ? (Polygon){.rect = polygon.rect} : polygon;
}

Polygon pawl_polygon_finish(CornerPool *pool, Polygon polygon, size_t mark)
{
    pool->corners.count = mark;
    if (polygon_is_empty(polygon)) {
        return (Polygon){0};
    }
    if (!polygon.count || polygon.first < mark) {
        return polygon;
    }
    const Point *corners = pool->corners.items + polygon.first;
    polygon = fitted(corners, polygon);
    if (!polygon.count) {
        return polygon;
    }
    memmove(pool->corners.items + mark, corners, polygon.count * sizeof *corners);
    return take_reserved(pool, polygon.rect, polygon.count);
}
