/* A collider as the target of a test: one convex part or, for a compound, several. One of
 * triangles has no fixed parts, and is searched. Points are measured from the collider's centre. */
#ifndef PAWL_PHYSICS_TARGET_H
#define PAWL_PHYSICS_TARGET_H

#include "world.h"

typedef struct Target {
    const ColliderRow *row;
    const Hull *hulls; /* NULL for a shape that needs none */
    uint32_t part_count;
    Turn turn;
    const Surface *surface; /* NULL unless it has triangles */
} Target;

typedef struct Part {
    MinkowskiSum sum;
    Vec centre;
} Part;

/* As it would be after turning by `yaw` more. */
HOT Target target_after(const PawlPhysics *physics, const ColliderRow *row, float yaw)
{
    if (!has_hulls(row->kind)) {
        return (Target){row, NULL, 1};
    }
    if (has_triangles(row->kind)) {
        return (Target){row, .surface = surface_of(physics->statics, row)};
    }
    if (!is_compound(row->kind)) {
        return (Target){row, &physics->statics->hulls[row->content], 1};
    }
    const Compound *compound = &physics->compounds->items[row->content];
    return (Target){row, compound->hulls, compound->hull_count,
                    turn_of(yaw_row(physics, row)->yaw + yaw)};
}

HOT Target target_of(const PawlPhysics *physics, const ColliderRow *row)
{
    return target_after(physics, row, 0);
}

HOT Part target_part(const Target *target, uint32_t index, RoundedBox asker)
{
    if (!target->hulls) {
        return (Part){minkowski_sum(asker, target->row->kind, vec_from(target->row->half_extents))};
    }
    const Hull *hull = &target->hulls[index];
    return (Part){hull_sum(asker, hull, target->turn), turned(target->turn, hull->centre)};
}

HOT bool is_clip_part(const Target *target, uint32_t index)
{
    return target->hulls && target->hulls[index].is_clip;
}

HOT Box part_box(const Part *part)
{
    return box_around(part->centre, part->sum.core + vec_all(part->sum.radius));
}

/* Told of a part, and where the asker starts from that part's centre. False ends the search. */
typedef bool PartVisitor(void *user, const MinkowskiSum *sum, Vec point);

/* Visits the triangles of a target that a move from `point` may bring within `margin`. */
void pawl_target_visit_triangles(const Target *target, RoundedBox asker, Vec point, Vec motion,
                                 float margin, PartVisitor *visit, void *user);

/* The same for any target; of one that has no triangles, it visits every part. */
HOT void target_visit_parts(const Target *target, RoundedBox asker, Vec point, Vec motion,
                            float margin, PartVisitor *visit, void *user)
{
    if (target->surface) {
        pawl_target_visit_triangles(target, asker, point, motion, margin, visit, user);
    }
    for (uint32_t i = 0; i < target->part_count; i++) {
        Part part = target_part(target, i, asker);
        if (!visit(user, &part.sum, point - part.centre)) {
            return;
        }
    }
}

/* From the nearest part, or the one that the asker is deepest in. Triangles that are over 2 cm away
 * may count as FAR. */
Separation pawl_target_separation(const Target *target, RoundedBox asker, Vec point);
/* Whether a move from `point` by `motion` enters a part, or goes deeper into one. If so, writes
 * the first such fraction and the normal there. It is not for a static. */
bool pawl_target_cast(const Target *target, RoundedBox asker, Vec point, Vec motion,
                      float *fraction, Vec *normal);
/* The least box around a collider. */
Box pawl_tight_box(const PawlPhysics *physics, const ColliderRow *row);

/* A collider as the asker, which for all but a box, sphere or capsule is its bounding box. */
typedef struct Asker {
    RoundedBox shape;
    Vec centre;
} Asker;

HOT Asker asker_of(const PawlPhysics *physics, const ColliderRow *row)
{
    if (!is_compound(row->kind)) {
        return (Asker){collider_rounded_box(row), vec_from(row->centre)};
    }
    Box box = pawl_tight_box(physics, row);
    return (Asker){{0.5f * (box.high - box.low), 0}, 0.5f * (box.high + box.low)};
}

/* The normal points toward `row`, which is a character's or a body's. */
HOT Separation collider_separation(const PawlPhysics *physics, const ColliderRow *row,
                                   const ColliderRow *other)
{
    Target target = target_of(physics, other);
    return pawl_target_separation(&target, collider_rounded_box(row),
                                  vec_from(row->centre) - vec_from(other->centre));
}

#endif
