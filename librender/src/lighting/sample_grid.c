#include "sample_grid.h"

SampleGrid pawl_sample_grid(const Faces *faces, const Face *face, float spacing, int most)
{
    SampleGrid grid = {face, face_corners(faces, face)};
    surface_axes(face->plane.normal, &grid.right, &grid.up);
    PawlBounds extent = bounds_empty();
    for (uint32_t i = 0; i < face->count; i++) {
        PawlVec3 offset = vsub(grid.corners[i], grid.corners[0]);
        extent = bounds_with(extent, pawl_vec3(vdot(offset, grid.right), vdot(offset, grid.up), 0));
    }
    grid.origin = valong(valong(grid.corners[0], grid.right, extent.min.x), grid.up, extent.min.y);
    PawlVec3 size = vmax(bounds_size(extent), vall(ON_PLANE));
    grid.size = pawl_vec2(size.x, size.y);
    grid.width = 1 + (int)pawl_clamp(ceilf(size.x / spacing - 0.01f), 1, most - 1);
    grid.height = 1 + (int)pawl_clamp(ceilf(size.y / spacing - 0.01f), 1, most - 1);
    return grid;
}

SampleGrid pawl_sample_grid_move(const SampleGrid *grid, PawlTransform pose, MovedFace *moved)
{
    *moved = (MovedFace){.pose = pose, .face = pawl_face_move(grid->face, pose)};
    for (uint32_t i = 0; i < grid->face->count; i++) {
        moved->corners[i] = pawl_transform_point(pose, grid->corners[i]);
    }
    SampleGrid result = *grid;
    result.face = &moved->face;
    result.corners = moved->corners;
    result.origin = pawl_transform_point(pose, grid->origin);
    result.right = pawl_transform_vector(pose, grid->right);
    result.up = pawl_transform_vector(pose, grid->up);
    return result;
}

static float inset(float position, float length)
{
    float margin = pawl_min(SAMPLE_LIFT, length / 2);
    return pawl_clamp(position, margin, length - margin);
}

/* The nearest point of the face, drawn a little towards its middle if that is on an edge. */
static PawlVec3 within_face(const SampleGrid *grid, PawlVec3 point)
{
    const Face *face = grid->face;
    PawlVec3 nearest = point;
    PawlVec3 middle = vall(0);
    float least = FLT_MAX;
    for (uint32_t i = 0, last = face->count - 1; i < face->count; last = i++) {
        PawlVec3 edge = vsub(grid->corners[i], grid->corners[last]);
        PawlVec3 offset = vsub(point, grid->corners[last]);
        float length2 = vdot(edge, edge) + 1e-12f;
        float depth = vdot(offset, vcross(face->plane.normal, edge));
        middle = valong(middle, vsub(grid->corners[i], point), 1.0f / face->count);
        if (depth * fabsf(depth) >= 0.8f * SAMPLE_LIFT * SAMPLE_LIFT * length2) {
            continue;
        }
        PawlVec3 on_edge =
            valong(grid->corners[last], edge, saturate(vdot(offset, edge) / length2));
        if (glms_vec3_distance2(on_edge, point) < least) {
            least = glms_vec3_distance2(on_edge, point);
            nearest = on_edge;
        }
    }
    PawlVec3 inward = vsub(vadd(point, middle), nearest);
    float share = least < FLT_MAX ? saturate(4 * SAMPLE_LIFT / (vlength(inward) + 1e-9f)) : 0;
    return valong(nearest, inward, share);
}

PawlVec3 pawl_sample_point(const SampleGrid *grid, float x, float y)
{
    const Face *face = grid->face;
    PawlVec3 point = valong(grid->origin, grid->right,
                            inset(x * grid->size.x / (grid->width - 1), grid->size.x));
    point = valong(point, grid->up, inset(y * grid->size.y / (grid->height - 1), grid->size.y));
    point = face->axis_aligned ? point : within_face(grid, point);
    return valong(point, face->plane.normal, SAMPLE_LIFT);
}
