#include "shadow_atlas.h"

PawlVec2 pawl_shadow_corner(int slot)
{
    int row = slot / 2;
    return pawl_vec2(slot % 2 * 6 * LAMP_SHADOW_SIDE, row * LAMP_SHADOW_SIDE);
}

bool pawl_shadows_cover(const Shadows *shadows, const Light *light, PawlBounds bounds)
{
    if (light->shadow_map != SUN_SHADOW_MAP) {
        return !light->casts_shadow || light->shadow_map != NO_SHADOW_MAP;
    }
    for (size_t i = 0; i < PAWL_COUNT(shadows->sun.planes); i++) {
        Plane plane = shadows->sun.planes[i];
        if (plane_distance(plane, bounds_furthest(bounds, plane.normal)) > -0.5f) {
            return false;
        }
    }
    return true;
}
