/* Continuous collision. A contact is a plane chosen for the move that was predicted. When the
 * solver sends a body another way, this sweep and slide of the true shapes keeps it out of walls
 * and characters. */
#include "collision/sweeper.h"
#include "dynamics.h"

enum { MAX_SLIDES = 4 };
static const float MAX_DEPTH = 1.5f * SLOP;

static bool is_firm(const PawlPhysics *physics, const ColliderRow *row)
{
    return row->driver == DRIVER_CODE
               ? is_still(collider_move(physics, row))
               : row->driver == DRIVER_CHARACTER && vec_is_zero(pending_carry(physics, row));
}

/* The fraction of `move` that it can make from the offset `made`. Writes `normal` if that is
 * below 1. */
static float time_of_impact(PawlPhysics *physics, uint32_t slot, Vec made, Vec move, Vec *normal)
{
    const ColliderRow *self = collider_in(physics, slot);
    Vec centre = vec_from(self->centre);
    Box path = box_swept(box_around(made, vec_from(self->half_extents) - vec_all(SLOP)), move);
    uint32_t count = 0;
    const uint32_t *ids = neighbours_of(physics, slot, &count);
    float share = 1;
    for (uint32_t i = 0; i < count; i++) {
        const ColliderRow *row = obstructing(physics, ids[i], self);
        if (!row || !is_firm(physics, row)) {
            continue;
        }
        Vec offset = vec_from(row->centre) - centre;
        if (!box_touches(path, box_around(offset, vec_from(row->half_extents)))) {
            continue;
        }
        Target target = target_of(physics, row);
        for (uint32_t k = 0; k < target.part_count; k++) {
            Part part = target_part(&target, k, collider_rounded_box(self));
            Separation plane;
            if (!pawl_minkowski_would_penetrate(&part.sum, made - offset - part.centre, move,
                                                MAX_DEPTH, &plane) ||
                (row->driver == DRIVER_CHARACTER && plane.normal[Y] < -0.5f)) {
                continue;
            }
            float fraction = pawl_max(plane.distance, 0) / -vec_dot(move, plane.normal);
            if (fraction < share) {
                share = fraction;
                *normal = plane.normal;
            }
        }
    }
    return share;
}

Vec pawl_clip_body_move(PawlPhysics *physics, uint32_t slot, Vec move, SolverBody *solver_body)
{
    Box box = collider_box(collider_in(physics, slot));
    Vec made = VEC_ZERO;
    Vec wanted = move;
    ClipPlanes planes = {.count = 0};
    for (int i = 0; i < MAX_SLIDES; i++) {
        move = vec_min(vec_max(move, solver_body->reach.low - box.low - made),
                       solver_body->reach.high - box.high - made);
        Vec normal = VEC_ZERO;
        float share = time_of_impact(physics, slot, made, move, &normal);
        made += move * share;
        if (share == 1) {
            break;
        }
        wanted *= 1 - share;
        move = pawl_clip_motion(&planes, normal, move * share, wanted);
        solver_body->velocity -= normal * pawl_min(vec_dot(solver_body->velocity, normal), 0);
    }
    return made;
}
