/* A triangle of a mesh or a heightfield as a hull, made when a query comes near it. So it meets the
 * same tests as any convex solid, and nothing is stored for it. */
#ifndef PAWL_PHYSICS_TRIANGLE_H
#define PAWL_PHYSICS_TRIANGLE_H

#include "minkowski.h"

typedef enum TriangleKind {
    TRIANGLE_BARE,         /* it has two faces and no thickness */
    TRIANGLE_INNER_COLUMN, /* it is the top of an upright prism, whose sides others hide */
    TRIANGLE_RIM_COLUMN,
} TriangleKind;

typedef struct Triangle {
    Vec corners[3]; /* anticlockwise around `normal` */
    Vec normal;
    float bottom; /* of a column */
    uint32_t index;
    TriangleKind kind;
} Triangle;

/* It points into itself, so it cannot be copied. */
typedef struct TrianglePart {
    MinkowskiSum sum;
    Hull hull;
    PlaneGroup planes[4];
    EdgeGroup edges[3];
} TrianglePart;

HOT Vec triangle_normal(const Vec corners[3])
{
    return vec_direction(vec_cross(corners[1] - corners[0], corners[2] - corners[0]));
}

/* Its hull has no creases, and only the planes that this asker needs. */
void pawl_triangle_part(TrianglePart *part, const Triangle *triangle, RoundedBox asker);

#endif
