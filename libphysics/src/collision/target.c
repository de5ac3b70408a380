#include "target.h"

Separation pawl_target_separation(const Target *target, RoundedBox asker, Vec point)
{
    Separation nearest = {VEC_UP, FAR};
    for (uint32_t i = 0; i < target->part_count; i++) {
        Part part = target_part(target, i, asker);
        Vec from_part = point - part.centre;
        if (vec_largest(vec_abs(from_part) - part.sum.core) - part.sum.radius < nearest.distance) {
            Separation separation = pawl_minkowski_separation(&part.sum, from_part);
            nearest = separation.distance < nearest.distance ? separation : nearest;
        }
    }
    return nearest;
}

bool pawl_target_cast(const Target *target, RoundedBox asker, Vec point, Vec motion,
                      float *fraction, Vec *normal)
{
    Box path = box_padded(box_swept((Box){point, point}, motion));
    bool hits = false;
    for (uint32_t i = 0; i < target->part_count; i++) {
        Part part = target_part(target, i, asker);
        float part_fraction;
        Vec part_normal;
        if (box_touches(path, part_box(&part)) &&
            pawl_minkowski_cast(&part.sum, point - part.centre, motion, 1, ALWAYS_BLOCKED,
                                &part_fraction, &part_normal) &&
            (!hits || part_fraction < *fraction)) {
            hits = true;
            *fraction = part_fraction;
            *normal = part_normal;
        }
    }
    return hits;
}

Box pawl_tight_box(const PawlPhysics *physics, const ColliderRow *row)
{
    if (!is_compound(row->kind)) {
        return collider_box(row);
    }
    Target target = target_of(physics, row);
    Box bounds = {vec_all(FAR), vec_all(-FAR)};
    for (const Hull *hull = target.hulls; hull < target.hulls + target.part_count; hull++) {
        Vec centre = vec_from(row->centre) + turned(target.turn, hull->centre);
        Box box = is_turned(target.turn) ? pawl_hull_bounds(hull, target.turn)
                                         : (Box){-hull->half, hull->half};
        bounds = box_union(bounds, (Box){centre + box.low, centre + box.high});
    }
    return bounds;
}
