#include "frustum.h"

PawlCamera pawl_camera_looking_at(PawlVec3 position, PawlVec3 target)
{
    PawlVec3 way = vsub(target, position);
    float level = hypotf(way.x, way.z);
    return (PawlCamera){position, level > 0 ? atan2f(-way.x, -way.z) : 0, atan2f(way.y, level)};
}

PawlTransform pawl_camera_transform(const PawlCamera *camera)
{
    PawlTransform frame = pawl_transform_yaw(pawl_transform_at(camera->position), camera->yaw);
    return pawl_transform_roll(pawl_transform_pitch(frame, camera->pitch), camera->roll);
}

PawlVec3 pawl_camera_ray(const PawlCamera *camera, PawlVec2 pixel, PawlVec2 size)
{
    PawlVec2 half_extent = pawl_frustum_half_extent(camera->field_of_view, size.x / size.y);
    PawlVec3 local = pawl_vec3((2 * pixel.x / size.x - 1) * half_extent.x,
                               (1 - 2 * pixel.y / size.y) * half_extent.y, -1);
    return vunit(pawl_transform_vector(pawl_camera_transform(camera), local));
}

bool pawl_camera_project(const PawlCamera *camera, PawlVec3 point, PawlVec2 size, PawlVec2 *pixel)
{
    Frustum view = {pawl_camera_transform(camera),
                    pawl_frustum_half_extent(camera->field_of_view, size.x / size.y)};
    PawlVec3 local = frustum_local(&view, point);
    if (!(local.z > 0)) {
        return false;
    }
    *pixel = pawl_vec2((1 + local.x / (local.z * view.half_extent.x)) * size.x / 2,
                       (1 - local.y / (local.z * view.half_extent.y)) * size.y / 2);
    return true;
}
