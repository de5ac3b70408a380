#include "polygon.h"

#include <string.h>

static void add_corner(Polygon *polygon, PawlVec3 corner)
{
    if (polygon->count < MAX_CORNERS) {
        polygon->corners[polygon->count++] = corner;
    }
}

/* A cut across an axis lands exactly on it, so that neighbours meet. */
static PawlVec3 crossing(PawlVec3 from, PawlVec3 to, double fraction, Plane plane)
{
    PawlVec3 point;
    for (int axis = 0; axis < 3; axis++) {
        float sign = plane.normal.raw[axis];
        point.raw[axis] =
            fabsf(sign) == 1
                ? sign * plane.offset
                : (float)(from.raw[axis] + ((double)to.raw[axis] - from.raw[axis]) * fraction);
    }
    return point;
}

void pawl_polygon_split(Polygon *polygon, Plane plane, Polygon *front)
{
    float heights[MAX_CORNERS] = {0};
    bool above = false;
    bool below = false;
    for (int i = 0; i < polygon->count; i++) {
        float height = plane_distance(plane, polygon->corners[i]);
        heights[i] = fabsf(height) < ON_PLANE ? 0 : height;
        above |= heights[i] > 0;
        below |= heights[i] < 0;
    }
    front->count = 0;
    if (!above) {
        return;
    }
    Polygon whole = *polygon;
    polygon->count = 0;
    if (!below) {
        *front = whole;
        return;
    }
    for (int i = 0; i < whole.count; i++) {
        int next = (i + 1) % whole.count;
        if (heights[i] >= 0) {
            add_corner(front, whole.corners[i]);
        }
        if (heights[i] <= 0) {
            add_corner(polygon, whole.corners[i]);
        }
        if (heights[i] * heights[next] < 0) {
            double fraction = heights[i] / ((double)heights[i] - heights[next]);
            PawlVec3 point = crossing(whole.corners[i], whole.corners[next], fraction, plane);
            add_corner(front, point);
            add_corner(polygon, point);
        }
    }
}

void pawl_polygon_trim(Polygon *polygon, Plane plane)
{
    Polygon waste;
    pawl_polygon_split(polygon, plane, &waste);
}

void pawl_polygon_halve(Polygon *polygon, Polygon *other)
{
    int middle = polygon->count / 2;
    *other = pawl_polygon_of(polygon->corners + middle, polygon->count - middle);
    add_corner(other, polygon->corners[0]);
    polygon->count = middle + 1;
}

Polygon pawl_polygon_of(const PawlVec3 *corners, int count)
{
    Polygon polygon = {count};
    memcpy(polygon.corners, corners, count * sizeof *corners);
    return polygon;
}

PawlBounds pawl_polygon_bounds(const Polygon *polygon)
{
    PawlBounds bounds = bounds_empty();
    for (int i = 0; i < polygon->count; i++) {
        bounds = bounds_with(bounds, polygon->corners[i]);
    }
    return bounds;
}

PawlVec3 pawl_polygon_area(const PawlVec3 *corners, size_t count)
{
    PawlVec3 sum = vall(0);
    for (size_t i = 2; i < count; i++) {
        sum = vadd(sum, vcross(vsub(corners[i - 1], corners[0]), vsub(corners[i], corners[0])));
    }
    return vscale(sum, 0.5f);
}
