/* A node's translation, rotation and scale, as a transform. */
#ifndef PAWL_MODEL_PLACEMENT_H
#define PAWL_MODEL_PLACEMENT_H

#include <pawl/core/transform.h>

/* The quaternion may have any length; one of none is no turn. */
static inline PawlTransform compose(const float *translation, const float *rotation,
                                    const float *scale)
{
    float x = rotation[0];
    float y = rotation[1];
    float z = rotation[2];
    float w = rotation[3];
    float twice = 2 / pawl_max(x * x + y * y + z * z + w * w, 1e-30f);
    float x2 = x * twice;
    float y2 = y * twice;
    float z2 = z * twice;
    return (PawlTransform){
        .x = glms_vec3_scale(pawl_vec3(1 - y * y2 - z * z2, x * y2 + w * z2, x * z2 - w * y2),
                             scale[0]),
        .y = glms_vec3_scale(pawl_vec3(x * y2 - w * z2, 1 - x * x2 - z * z2, y * z2 + w * x2),
                             scale[1]),
        .z = glms_vec3_scale(pawl_vec3(x * z2 + w * y2, y * z2 - w * x2, 1 - x * x2 - y * y2),
                             scale[2]),
        .origin = pawl_vec3(translation[0], translation[1], translation[2])};
}

#endif
