/* Convex polygons, clipped by the sides of solids. */
#include "automap_internal.h"

#define SMALLEST_AREA 0.004f /* square metres */
#define ON_SIDE 0.001f       /* a corner this near to a side is on it */

Outline pawl_outline_on_plane(PawlBounds box, PawlVec3 point, PawlVec3 normal)
{
    Outline outline = {.count = 4};
    for (int i = 0; i < 4; i++) {
        float x = i == 1 || i == 2 ? box.max.x : box.min.x;
        float z = i >= 2 ? box.max.z : box.min.z;
        float fall = (normal.x * (x - point.x) + normal.z * (z - point.z)) / normal.y;
        outline.corners[i] = pawl_vec3(x, point.y - fall, z);
    }
    return outline;
}

/* A polygon with no room for the corner does without it, which cuts a little off. */
static void add_corner(Outline *outline, PawlVec3 corner)
{
    if (outline->count < MAX_OUTLINE_CORNERS) {
        outline->corners[outline->count++] = corner;
    }
}

Outline pawl_outline_clip(const Outline *outline, const PawlConvex *solid, uint32_t side,
                          float lift, bool inside)
{
    PawlPlane plane = pawl_convex_side(solid, side);
    float beyond[MAX_OUTLINE_CORNERS];
    bool keeps_any = inside; /* what lies in the side is inside */
    for (uint32_t i = 0; i < outline->count; i++) {
        float distance =
            glms_vec3_dot(plane.normal, glms_vec3_sub(outline->corners[i], solid->centre)) +
            plane.normal.y * lift - plane.distance;
        beyond[i] = fabsf(distance) < ON_SIDE ? 0 : inside ? distance : -distance;
        keeps_any |= beyond[i] < 0;
    }
    Outline kept = {0};
    for (uint32_t i = 0; keeps_any && i < outline->count; i++) {
        uint32_t next = (i + 1) % outline->count;
        if (beyond[i] <= 0) {
            add_corner(&kept, outline->corners[i]);
        }
        if (beyond[i] * beyond[next] < 0) {
            add_corner(&kept, glms_vec3_lerp(outline->corners[i], outline->corners[next],
                                             beyond[i] / (beyond[i] - beyond[next])));
        }
    }
    return kept;
}

Outline pawl_outline_within(const Outline *outline, const PawlConvex *solid, float lift)
{
    Outline kept = *outline;
    for (uint32_t side = 0; kept.count > 0 && side < PAWL_BOX_SIDES + solid->plane_count; side++) {
        kept = pawl_outline_clip(&kept, solid, side, lift, true);
    }
    return kept;
}

static float area_of(const Outline *outline)
{
    float twice_area = 0;
    for (uint32_t i = 2; i < outline->count; i++) {
        PawlVec3 one = glms_vec3_sub(outline->corners[i - 1], outline->corners[0]);
        PawlVec3 other = glms_vec3_sub(outline->corners[i], outline->corners[0]);
        twice_area += one.x * other.z - one.z * other.x;
    }
    return twice_area / 2;
}

bool pawl_outline_is_empty(const Outline *outline)
{
    return area_of(outline) < SMALLEST_AREA;
}

float pawl_outline_width(const Outline *outline)
{
    float perimeter = 0;
    for (uint32_t i = 0; i < outline->count; i++) {
        perimeter +=
            glms_vec3_distance(outline->corners[i], outline->corners[(i + 1) % outline->count]);
    }
    return perimeter > 0 ? 2 * area_of(outline) / perimeter : 0;
}
