/* All exact geometry. A box, sphere or capsule is a box-shaped core grown by a radius, and so is
 * the sum of two of them; a wedge only adds one cutting plane. So every question about two shapes
 * becomes a question about one point and their sum, the hull. */
#ifndef PAWL_PHYSICS_HULL_H
#define PAWL_PHYSICS_HULL_H

#include "vec.h"

#include <pawl/physics/shape.h>

typedef struct Form {
    Vec core;
    float radius;
} Form;

/* Where the centre of an asking shape cannot be, measured from the centre of a target. */
typedef struct Hull {
    Vec core;
    Vec target_half;
    float radius;
    PawlShapeKind target_kind;
} Hull;

typedef struct Separation {
    Vec normal;     /* the way out */
    float distance; /* negative inside; for a hull without radius, from the farthest face's plane */
} Separation;

/* How a cast treats what it only just touches. */
typedef struct Leeway {
    float skim;  /* moving parallel to a face, less than this deep, is a miss */
    float depth; /* from up to this deep, moving deeper is a hit at 0; from deeper, a miss */
} Leeway;

HOT bool is_wedge(PawlShapeKind kind)
{
    return kind >= PAWL_SHAPE_WEDGE_POS_X;
}

HOT bool is_round(PawlShapeKind kind)
{
    return kind == PAWL_SHAPE_SPHERE || kind == PAWL_SHAPE_CAPSULE;
}

/* A description need give only the half extents that its kind uses. */
HOT Vec shape_half_extents(PawlShape shape)
{
    Vec half = vec_from(shape.half_extents);
    if (!is_round(shape.kind)) {
        return half;
    }
    float height = shape.kind == PAWL_SHAPE_CAPSULE ? pawl_max(half[X], half[Y]) : half[X];
    return (Vec){half[X], height, half[X]};
}

HOT Form form_of(PawlShapeKind kind, Vec half)
{
    float radius = is_round(kind) ? half[X] : 0;
    return (Form){half - vec_all(radius), radius};
}

HOT Hull hull_of(Form asker, PawlShapeKind target_kind, Vec target_half)
{
    Form target = form_of(target_kind, target_half);
    return (Hull){asker.core + target.core, target_half, asker.radius + target.radius, target_kind};
}

/* The normal of the target's top: its slope, or straight up. */
Vec pawl_hull_top_normal(const Hull *hull);
Separation pawl_hull_separation(const Hull *hull, Vec point);
/* Whether `point + motion * t` enters the hull for some t in [0, limit], and if so the first. */
bool pawl_hull_cast(const Hull *hull, Vec point, Vec motion, float limit, Leeway leeway,
                    float *fraction, Vec *normal);

/* Whether the move would take the point more than `depth` into the hull. If so, writes the plane
 * that it would cross, and how far off that is now. */
bool pawl_hull_would_sink(const Hull *hull, Vec point, Vec motion, float depth, Separation *plane);

#endif
