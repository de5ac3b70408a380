/* Placing things. <pawl/core/transform.h> has the type, and applies and combines it.
 *
 * Each call works in the frame it is given, so a chain reads from the body out to the limb:
 *
 *     PawlTransform body = pawl_transform_yaw(pawl_transform_at(feet), yaw);
 *     PawlTransform arm = pawl_transform_pitch(pawl_transform_move(body, shoulder), swing); */
#ifndef PAWL_RENDER_TRANSFORM_H
#define PAWL_RENDER_TRANSFORM_H

#include <pawl/core/transform.h>

PAWL_BEGIN_DECLS

/* At `position`, with -z along `direction` and y as nearly up as can be. */
PawlTransform pawl_transform_facing(PawlVec3 position, PawlVec3 direction);

PawlTransform pawl_transform_move(PawlTransform frame, PawlVec3 offset);
PawlTransform pawl_transform_yaw(PawlTransform frame, float radians);   /* positive turns left */
PawlTransform pawl_transform_pitch(PawlTransform frame, float radians); /* positive looks up */
PawlTransform pawl_transform_roll(PawlTransform frame, float radians);  /* positive leans left */
PawlTransform pawl_transform_scale(PawlTransform frame, float factor);
/* A negative factor mirrors. */
PawlTransform pawl_transform_stretch(PawlTransform frame, PawlVec3 factors);
/* All zeros if `frame` flattens space. */
PawlTransform pawl_transform_inverse(PawlTransform frame);

PAWL_END_DECLS

#endif
