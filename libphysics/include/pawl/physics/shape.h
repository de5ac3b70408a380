/* Shapes. Each is placed by the centre of its bounding box, but for a compound, which is placed by
 * its pivot and alone can turn. */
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
    PAWL_SHAPE_WEDGE_NEG_Z,
    PAWL_SHAPE_CONVEX,   /* a box cut by planes; for statics (pawl_collider_convex) */
    PAWL_SHAPE_COMPOUND, /* convex solids that move as one; for movers and triggers (compound.h) */
    /* Triangles, for statics. Their data says where they are, and how large. */
    PAWL_SHAPE_HEIGHTFIELD,
    PAWL_SHAPE_MESH
} PawlShapeKind;

typedef struct PawlShape {
    PawlShapeKind kind;
    PawlVec3 half_extents; /* of the bounding box; x is the radius of a sphere or capsule */
} PawlShape;

/* A sphere or a capsule. */
static inline bool pawl_shape_is_round(PawlShapeKind kind)
{
    return kind == PAWL_SHAPE_SPHERE || kind == PAWL_SHAPE_CAPSULE;
}

static inline bool pawl_shape_is_wedge(PawlShapeKind kind)
{
    return kind == PAWL_SHAPE_WEDGE_POS_X || kind == PAWL_SHAPE_WEDGE_NEG_X ||
           kind == PAWL_SHAPE_WEDGE_POS_Z || kind == PAWL_SHAPE_WEDGE_NEG_Z;
}

/* The horizontal unit vector along which a wedge rises; zero for any other shape. */
static inline PawlVec3 pawl_shape_uphill(PawlShapeKind kind)
{
    int x = (kind == PAWL_SHAPE_WEDGE_POS_X) - (kind == PAWL_SHAPE_WEDGE_NEG_X);
    int z = (kind == PAWL_SHAPE_WEDGE_POS_Z) - (kind == PAWL_SHAPE_WEDGE_NEG_Z);
    return pawl_vec3((float)x, 0, (float)z);
}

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
