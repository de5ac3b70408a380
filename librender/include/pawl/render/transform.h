/* Where a thing is, how it is turned and how large it is.
 *
 * Each call works in the frame it is given, so a chain reads from the body out to the limb:
 *
 *     PawlTransform body = pawl_transform_yaw(pawl_transform_at(feet), yaw);
 *     PawlTransform arm = pawl_transform_pitch(pawl_transform_move(body, shoulder), swing); */
#ifndef PAWL_RENDER_TRANSFORM_H
#define PAWL_RENDER_TRANSFORM_H

#include <pawl/core/math.h>

PAWL_BEGIN_DECLS

/* Unturned, +x is right, +y is up and -z is forward. */
typedef struct PawlTransform {
    PawlVec3 x, y, z; /* where the axes end up */
    PawlVec3 origin;
} PawlTransform;

PawlTransform pawl_transform_identity(void);
PawlTransform pawl_transform_at(PawlVec3 position);
/* At `position`, with -z along `direction` and y as nearly up as can be. */
PawlTransform pawl_transform_facing(PawlVec3 position, PawlVec3 direction);

PawlTransform pawl_transform_move(PawlTransform frame, PawlVec3 offset);
PawlTransform pawl_transform_yaw(PawlTransform frame, float radians);   /* positive turns left */
PawlTransform pawl_transform_pitch(PawlTransform frame, float radians); /* positive looks up */
PawlTransform pawl_transform_roll(PawlTransform frame, float radians);  /* positive leans left */
PawlTransform pawl_transform_scale(PawlTransform frame, float factor);
/* A negative factor mirrors. */
PawlTransform pawl_transform_stretch(PawlTransform frame, PawlVec3 factors);
PawlTransform pawl_transform_combine(PawlTransform parent, PawlTransform child);
/* All zeros if `frame` flattens space. */
PawlTransform pawl_transform_inverse(PawlTransform frame);

PawlVec3 pawl_transform_point(PawlTransform frame, PawlVec3 point);
PawlVec3 pawl_transform_vector(PawlTransform frame, PawlVec3 vector);
PawlBounds pawl_transform_bounds(PawlTransform frame, PawlBounds bounds);
bool pawl_transform_mirrors(PawlTransform frame);

PAWL_END_DECLS

#endif
