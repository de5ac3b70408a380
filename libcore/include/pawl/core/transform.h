/* Where a thing is, how it is turned and how large it is. These calls give the same bits on every
 * target; <pawl/render/transform.h> has more, for drawing. */
#ifndef PAWL_CORE_TRANSFORM_H
#define PAWL_CORE_TRANSFORM_H

#include <pawl/core/math.h>

PAWL_BEGIN_DECLS

/* Unturned, +x is right, +y is up and -z is forward. */
typedef struct PawlTransform {
    PawlVec3 x, y, z; /* where the axes end up */
    PawlVec3 origin;
} PawlTransform;

static inline PawlTransform pawl_transform_at(PawlVec3 position)
{
    PawlTransform frame = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}, position};
    return frame;
}

static inline PawlTransform pawl_transform_identity(void)
{
    return pawl_transform_at(pawl_vec3(0, 0, 0));
}

static inline PawlVec3 pawl_transform_vector(PawlTransform frame, PawlVec3 vector)
{
    return pawl_vec3(frame.x.x * vector.x + frame.y.x * vector.y + frame.z.x * vector.z,
                     frame.x.y * vector.x + frame.y.y * vector.y + frame.z.y * vector.z,
                     frame.x.z * vector.x + frame.y.z * vector.y + frame.z.z * vector.z);
}

static inline PawlVec3 pawl_transform_point(PawlTransform frame, PawlVec3 point)
{
    return glms_vec3_add(frame.origin, pawl_transform_vector(frame, point));
}

static inline PawlTransform pawl_transform_combine(PawlTransform parent, PawlTransform child)
{
    PawlTransform frame = {
        pawl_transform_vector(parent, child.x), pawl_transform_vector(parent, child.y),
        pawl_transform_vector(parent, child.z), pawl_transform_point(parent, child.origin)};
    return frame;
}

static inline PawlBounds pawl_transform_bounds(PawlTransform frame, PawlBounds bounds)
{
    PawlTransform reach = {glms_vec3_abs(frame.x), glms_vec3_abs(frame.y), glms_vec3_abs(frame.z),
                           frame.origin};
    PawlVec3 half = glms_vec3_scale(glms_vec3_sub(bounds.max, bounds.min), 0.5f);
    return pawl_bounds_around(pawl_transform_point(frame, pawl_bounds_centre(bounds)),
                              pawl_transform_vector(reach, half));
}

static inline bool pawl_transform_mirrors(PawlTransform frame)
{
    return glms_vec3_dot(frame.x, glms_vec3_cross(frame.y, frame.z)) < 0;
}

PAWL_END_DECLS

#endif
