/* Flat convex polygons. */
#ifndef PAWL_GEOMETRY_POLYGON_H
#define PAWL_GEOMETRY_POLYGON_H

#include "vector.h"

/* Each split may add a corner, so whoever splits one many times halves it when it has grown. */
enum { MAX_CORNERS = 24 };
/* A point this near a plane counts as on it. It is under half of the step that scenery snaps to. */
#define ON_PLANE 0.0004f

typedef struct Plane {
    PawlVec3 normal;
    float offset;
} Plane;

typedef struct Polygon {
    int count; /* 0: nothing */
    PawlVec3 corners[MAX_CORNERS];
} Polygon;

static inline float plane_distance(Plane plane, PawlVec3 point)
{
    return (float)((double)plane.normal.x * point.x + (double)plane.normal.y * point.y +
                   (double)plane.normal.z * point.z - plane.offset);
}

static inline Plane plane_through(PawlVec3 normal, PawlVec3 point)
{
    return (Plane){normal, plane_distance((Plane){normal, 0}, point)};
}

static inline Plane axis_plane(int axis, float sign, float coordinate)
{
    Plane plane = {vall(0), sign * coordinate};
    plane.normal.raw[axis] = sign;
    return plane;
}

/* Moves the part in front of the plane into `front`. A polygon that lies on it is left whole. */
void pawl_polygon_split(Polygon *polygon, Plane plane, Polygon *front);
/* The same, throwing that part away. */
void pawl_polygon_trim(Polygon *polygon, Plane plane);
/* Moves about half of its corners, of at least four, into `other`. */
void pawl_polygon_halve(Polygon *polygon, Polygon *other);
Polygon pawl_polygon_of(const PawlVec3 *corners, int count);
PawlBounds pawl_polygon_bounds(const Polygon *polygon);
/* Along its normal, and as long as its area. */
PawlVec3 pawl_polygon_area(const PawlVec3 *corners, size_t count);

#endif
