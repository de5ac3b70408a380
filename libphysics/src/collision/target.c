#include "target.h"

static const float NEAR_TRIANGLES = 0.02f;

typedef struct PartSearch {
    TriangleSearch search; /* first, so that a callback can cast its pointer */
    PartVisitor *visit;
    void *user;
} PartSearch;

static void visit_triangle(TriangleSearch *search, const Triangle *triangle)
{
    const PartSearch *own = (PartSearch *)search;
    TrianglePart part;
    pawl_triangle_part(&part, triangle, search->asker);
    if (!own->visit(own->user, &part.sum, -part.hull.centre)) {
        search->limit = -1;
    }
}

void pawl_target_visit_triangles(const Target *target, RoundedBox asker, Vec point, Vec motion,
                                 float margin, PartVisitor *visit, void *user)
{
    PartSearch own = {.search = {.origin = vec_from(target->row->centre) + point,
                                 .motion = motion,
                                 .asker = asker,
                                 .margin = margin,
                                 .limit = 1,
                                 .visit = visit_triangle},
                      .visit = visit,
                      .user = user};
    pawl_surface_search(target->surface, &own.search);
}

static bool keep_if_nearer(void *user, const MinkowskiSum *sum, Vec point)
{
    Separation *nearest = user;
    if (vec_largest(vec_abs(point) - sum->core) - sum->radius < nearest->distance) {
        Separation separation = pawl_minkowski_separation(sum, point);
        *nearest = separation.distance < nearest->distance ? separation : *nearest;
    }
    return true;
}

Separation pawl_target_separation(const Target *target, RoundedBox asker, Vec point)
{
    Separation nearest = {VEC_UP, FAR};
    target_visit_parts(target, asker, point, VEC_ZERO, NEAR_TRIANGLES, keep_if_nearer, &nearest);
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
