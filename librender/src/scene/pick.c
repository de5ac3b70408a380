#include "scene_internal.h"

/* The distance along the ray to the triangle's front or back, or a negative number. */
static float hit_triangle(PawlVec3 origin, PawlVec3 way, const PawlVec3 corners[3])
{
    PawlVec3 first = vsub(corners[1], corners[0]);
    PawlVec3 second = vsub(corners[2], corners[0]);
    PawlVec3 offset = vsub(origin, corners[0]);
    float volume = vdot(first, vcross(way, second));
    float u = vdot(offset, vcross(way, second)) / volume;
    float v = vdot(way, vcross(offset, first)) / volume;
    const float seam = 1e-5f;
    return u >= -seam && v >= -seam && u + v <= 1 + seam
               ? vdot(second, vcross(offset, first)) / volume
               : -1;
}

static void pick_instance(const Instance *instance, PawlVec3 origin, PawlVec3 way, PawlPick *pick)
{
    PawlVec3 offset = vsub(pawl_bounds_centre(instance->bounds), origin);
    if (vlength(vcross(offset, way)) > vlength(bounds_size(instance->bounds)) / 2 + 0.01f) {
        return;
    }
    const PawlMesh *mesh = instance->mesh;
    for (size_t i = 0; i + 2 < mesh->index_count; i += 3) {
        PawlVec3 corners[3];
        for (int corner = 0; corner < 3; corner++) {
            corners[corner] = pawl_transform_point(instance->transform,
                                                   mesh->positions[mesh->indices[i + corner]]);
        }
        float distance = hit_triangle(origin, way, corners);
        if (distance >= 0 && distance < pick->distance) {
            PawlVec3 normal = vunit(pawl_polygon_area(corners, 3));
            *pick = (PawlPick){instance->look.id, distance,
                               .normal = vscale(normal, vdot(normal, way) > 0 ? -1 : 1)};
        }
    }
}

bool pawl_scene_pick(const PawlScene *scene, PawlVec3 origin, PawlVec3 direction, PawlPick *pick)
{
    const float reach = 4 * PAWL_MAX_COORDINATE;
    PawlVec3 way = vunit(direction);
    PawlPick nearest = {.distance = reach};
    BrushHit hit;
    if (vzero(way) || !vfinite(way) || !vfinite(origin)) {
        return false;
    }
    if (scene->scenery &&
        pawl_brushes_trace(scene_brushes(scene), origin, valong(origin, way, reach), false, &hit)) {
        nearest = (PawlPick){0, hit.fraction * reach, .normal = hit.normal};
    }
    for (size_t i = 0; i < scene->world.instances.count; i++) {
        pick_instance(&scene->world.instances.items[i], origin, way, &nearest);
    }
    if (nearest.distance == reach) {
        return false;
    }
    nearest.point = valong(origin, way, nearest.distance);
    *pick = nearest;
    return true;
}
