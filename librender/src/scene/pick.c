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

static void pick_instance(const Poses *poses, const Instance *instance, PawlVec3 origin,
                          PawlVec3 way, PawlPick *pick)
{
    PawlVec3 offset = vsub(pawl_bounds_centre(instance->bounds), origin);
    if (vlength(vcross(offset, way)) > vlength(bounds_size(instance->bounds)) / 2 + 0.01f) {
        return;
    }
    const PawlMesh *mesh = instance->mesh;
    for (size_t i = 0; i + 2 < mesh->index_count; i += 3) {
        PawlVec3 corners[3];
        for (int corner = 0; corner < 3; corner++) {
            PawlVec3 point =
                is_posed(&instance->pose)
                    ? pawl_posed_corner(poses, &instance->pose, &mesh->deformation, i + corner)
                    : mesh->positions[mesh->indices[i + corner]];
            corners[corner] = pawl_transform_point(instance->transform, point);
        }
        float distance = hit_triangle(origin, way, corners);
        if (distance >= 0 && distance < pick->distance) {
            PawlVec3 normal = vunit(pawl_polygon_area(corners, 3));
            *pick = (PawlPick){instance->look.id, distance,
                               .normal = vscale(normal, vdot(normal, way) > 0 ? -1 : 1)};
        }
    }
}

static void pick_part(const Brushes *brushes, const PartDraw *part, PawlVec3 origin, PawlVec3 way,
                      PawlPick *pick)
{
    PawlTransform back = pawl_transform_inverse(part->pose);
    BrushHit hit;
    if (pawl_brushes_trace(brushes, part->part, pawl_transform_point(back, origin),
                           pawl_transform_point(back, valong(origin, way, pick->distance)), &hit)) {
        *pick = (PawlPick){.distance = hit.fraction * pick->distance,
                           .normal = pawl_transform_vector(part->pose, hit.normal),
                           .brush = hit.brush->source + 1};
    }
}

bool pawl_scene_pick(const PawlScene *scene, PawlVec3 origin, PawlVec3 direction, PawlPick *pick)
{
    const float reach = 4 * PAWL_MAX_COORDINATE;
    PawlVec3 way = vunit(direction);
    PawlPick nearest = {.distance = reach};
    if (vzero(way) || !vfinite(way) || !vfinite(origin)) {
        return false;
    }
    if (scene->scenery) {
        pick_part(scene_brushes(scene), &(PartDraw){.pose = pawl_transform_identity()}, origin, way,
                  &nearest);
    }
    for (size_t i = 0; scene->scenery && i < scene->parts.count; i++) {
        pick_part(scene_brushes(scene), &scene->parts.items[i], origin, way, &nearest);
    }
    for (size_t i = 0; i < scene->world.instances.count; i++) {
        pick_instance(&scene->poses, &scene->world.instances.items[i], origin, way, &nearest);
    }
    if (nearest.distance == reach) {
        return false;
    }
    nearest.point = valong(origin, way, nearest.distance);
    *pick = nearest;
    return true;
}
