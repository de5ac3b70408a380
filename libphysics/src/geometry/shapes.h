/* What a shape's kind means. The rest of the library asks these, and compares no kinds itself. */
#ifndef PAWL_PHYSICS_SHAPES_H
#define PAWL_PHYSICS_SHAPES_H

#include "vec.h"

#include <pawl/physics/shape.h>

/* A box grown by a radius: a box has no radius, and a sphere no core. */
typedef struct RoundedBox {
    Vec core;
    float radius;
} RoundedBox;

/* Whether the shape is its own bounding box, so that a test against that box is exact. */
HOT bool is_box(PawlShapeKind kind)
{
    return kind == PAWL_SHAPE_BOX;
}

/* Only these can be swept, and so be a character or a body. */
HOT bool is_rounded_box(PawlShapeKind kind)
{
    return is_box(kind) || pawl_shape_is_round(kind);
}

HOT bool is_compound(PawlShapeKind kind)
{
    return kind == PAWL_SHAPE_COMPOUND;
}

HOT bool has_triangles(PawlShapeKind kind)
{
    return kind == PAWL_SHAPE_HEIGHTFIELD || kind == PAWL_SHAPE_MESH;
}

/* Whether its geometry is content, which its row only refers to. */
HOT bool has_hulls(PawlShapeKind kind)
{
    return kind >= PAWL_SHAPE_CONVEX && kind <= PAWL_SHAPE_MESH;
}

HOT bool is_known_shape(PawlShapeKind kind)
{
    return is_rounded_box(kind) || pawl_shape_is_wedge(kind) || has_hulls(kind);
}

/* Fills in the half extents that a sphere or capsule takes from its radius. */
HOT Vec shape_half_extents(PawlShape shape)
{
    Vec half = vec_from(shape.half_extents);
    if (!pawl_shape_is_round(shape.kind)) {
        return half;
    }
    float height = shape.kind == PAWL_SHAPE_CAPSULE ? pawl_max(half[X], half[Y]) : half[X];
    return (Vec){half[X], height, half[X]};
}

/* Any other kind of shape gives its bounding box. */
HOT RoundedBox rounded_box(PawlShapeKind kind, Vec half)
{
    float radius = pawl_shape_is_round(kind) ? half[X] : 0;
    return (RoundedBox){half - vec_all(radius), radius};
}

#endif
