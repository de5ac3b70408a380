/* Shapes. None rotates, and each is placed by the centre of its bounding box. */
#ifndef PAWL_PHYSICS_SHAPE_H
#define PAWL_PHYSICS_SHAPE_H

#include <pawl/core/math.h>

PAWL_BEGIN_DECLS

typedef enum PawlShapeKind {
    PAWL_SHAPE_BOX,
    PAWL_SHAPE_SPHERE,
    PAWL_SHAPE_CAPSULE, /* upright */
    /* Half a box, rising in the named direction from the box's bottom to its top. */
    PAWL_SHAPE_WEDGE_POS_X,
    PAWL_SHAPE_WEDGE_NEG_X,
    PAWL_SHAPE_WEDGE_POS_Z,
    PAWL_SHAPE_WEDGE_NEG_Z
} PawlShapeKind;

typedef struct PawlShape {
    PawlShapeKind kind;
    PawlVec3 half_extents; /* of the bounding box; x is the radius of a sphere or capsule */
} PawlShape;

/* A box or a wedge, by its full size. */
static inline PawlShape pawl_shape(PawlShapeKind kind, PawlVec3 size)
{
    PawlShape shape = {kind, glms_vec3_scale(size, 0.5f)};
    return shape;
}

static inline PawlShape pawl_shape_box(PawlVec3 size)
{
    return pawl_shape(PAWL_SHAPE_BOX, size);
}

static inline PawlShape pawl_shape_sphere(float radius)
{
    PawlShape shape = {PAWL_SHAPE_SPHERE, pawl_vec3(radius, radius, radius)};
    return shape;
}

/* `height` includes both caps, and is raised to twice the radius if it is less. */
static inline PawlShape pawl_shape_capsule(float radius, float height)
{
    PawlShape shape = {PAWL_SHAPE_CAPSULE,
                       pawl_vec3(radius, pawl_max(radius, 0.5f * height), radius)};
    return shape;
}

PAWL_END_DECLS

#endif
