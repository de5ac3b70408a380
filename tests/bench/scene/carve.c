#include "carve.h"

static PawlPlane cut(PawlVec3 way, PawlVec3 half, float share)
{
    PawlVec3 normal = pawl_vec3_direction(way);
    return (PawlPlane){normal, share * glms_vec3_dot(glms_vec3_abs(normal), half)};
}

void carve_box(Keep *keep, size_t index, PawlPolyhedron *shape)
{
    PawlBounds box = keep->boxes.items[index];
    PawlVec3 half = glms_vec3_scale(glms_vec3_sub(box.max, box.min), 0.5f);
    PawlPlane planes[5];
    PawlConvex convex = {.half_extents = half, .planes = planes};
    bool is_furniture = box.min.y >= 0 && half.x < 1 && half.z < 1;
    for (int corner = 0; is_furniture && corner < 4; corner++) {
        float angle =
            PAWL_PI / 2 * ((float)corner + pawl_random_between(&keep->random, 0.4f, 0.6f));
        planes[convex.plane_count++] =
            cut(pawl_vec3(pawl_cos(angle), 0, pawl_sin(angle)), half, 0.72f);
    }
    if (is_furniture && half.y > 0.3f && half.y < 1) {
        float lean = pawl_random_between(&keep->random, -0.5f, 0.5f);
        planes[convex.plane_count++] = cut(pawl_vec3(lean, 1, 0.3f), half, 0.65f);
    }
    pawl_polyhedron_build(shape, &convex);
}
