/* A perspective view. */
#ifndef PAWL_RENDER_CAMERA_H
#define PAWL_RENDER_CAMERA_H

#include <pawl/render/transform.h>

PAWL_BEGIN_DECLS

/* Zeroed, it stands at the origin and looks along -z. Angles are in radians. */
typedef struct PawlCamera {
    PawlVec3 position;
    float yaw, pitch, roll; /* as in transform.h */
    float field_of_view;    /* vertical; 0: 1.2, which is 100 degrees across at 16:9 */
} PawlCamera;

PawlCamera pawl_camera_looking_at(PawlVec3 position, PawlVec3 target);
PawlTransform pawl_camera_transform(const PawlCamera *camera);

/* The unit direction through `pixel`, counted from the top left of a view of `size`. */
PawlVec3 pawl_camera_ray(const PawlCamera *camera, PawlVec2 pixel, PawlVec2 size);
/* Where `point` appears. Returns false if it is behind the camera. */
bool pawl_camera_project(const PawlCamera *camera, PawlVec3 point, PawlVec2 size, PawlVec2 *pixel);

PAWL_END_DECLS

#endif
