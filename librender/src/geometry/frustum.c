#include "frustum.h"

PawlVec2 pawl_frustum_half_extent(float field_of_view, float aspect)
{
    float up = tanf(pawl_clamp(or_default(field_of_view, 1.2f), 0.01f, 3) / 2);
    return pawl_vec2(up * aspect, up);
}

static void set_row(Frustum *frustum, int row, PawlVec3 axis, float constant)
{
    for (int column = 0; column < 3; column++) {
        frustum->matrix[column * 4 + row] = axis.raw[column];
    }
    frustum->matrix[12 + row] = constant;
}

static Plane plane_beyond(const Frustum *frustum, PawlVec3 local_normal, float offset)
{
    PawlVec3 normal = pawl_transform_vector(frustum->frame, local_normal);
    return (Plane){normal, vdot(normal, frustum->frame.origin) + offset};
}

static Frustum frustum_with_sides(PawlTransform frame, PawlVec2 half_extent, PawlVec2 widening,
                                  float offset)
{
    Frustum frustum = {frame, half_extent};
    for (int side = 0; side < 2; side++) {
        float sign = side ? 1 : -1;
        frustum.planes[side] = plane_beyond(&frustum, pawl_vec3(sign, 0, widening.x), offset);
        frustum.planes[2 + side] = plane_beyond(&frustum, pawl_vec3(0, sign, widening.y), offset);
    }
    set_row(&frustum, 0, vscale(frame.x, 1 / half_extent.x), 0);
    set_row(&frustum, 1, vscale(frame.y, 1 / half_extent.y), 0);
    return frustum;
}

Frustum pawl_frustum_perspective(PawlTransform frame, PawlVec2 half_extent)
{
    Frustum frustum = frustum_with_sides(frame, half_extent, half_extent, 0);
    frustum.planes[4] = plane_beyond(&frustum, pawl_vec3(0, 0, 1), 0);
    set_row(&frustum, 2, vscale(frame.z, -1), -2 * NEAR_PLANE);
    set_row(&frustum, 3, vscale(frame.z, -1), 0);
    return frustum;
}

Frustum pawl_frustum_orthographic(PawlTransform frame, float half_width, float reach)
{
    Frustum frustum =
        frustum_with_sides(frame, pawl_vec2(half_width, half_width), pawl_vec2(0, 0), half_width);
    frustum.planes[4] = plane_beyond(&frustum, pawl_vec3(0, 0, -1), reach);
    set_row(&frustum, 2, vscale(frame.z, -1 / reach), 0);
    set_row(&frustum, 3, vall(0), 1);
    return frustum;
}

bool pawl_frustum_intersects(const Frustum *frustum, PawlBounds bounds)
{
    for (size_t i = 0; i < PAWL_COUNT(frustum->planes); i++) {
        Plane plane = frustum->planes[i];
        if (plane_distance(plane, bounds_furthest(bounds, vscale(plane.normal, -1))) > 0.01f) {
            return false;
        }
    }
    return true;
}
