/* Contacts are planes chosen for the move that was expected. When the solver sends a body another
 * way, this sweep of the true shapes is what keeps it out of walls and characters. */
#include "dynamics.h"
#include "probe.h"

enum { MAX_SLIDES = 4 };
static const float GUARDED_DEPTH = 1.5f * SLOP;

static bool is_firm(const PawlPhysics *physics, const ColliderRow *row)
{
    return row->driver == DRIVER_CODE
               ? vec_is_zero(vec_from(row->displacement))
               : row->driver == DRIVER_CHARACTER && vec_is_zero(carry_owed(physics, row));
}

/* The share of `move` that it can make from `made`; `normal` is written if that is below 1. */
static float free_share(PawlPhysics *physics, uint32_t slot, Vec made, Vec move, Vec *normal)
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
        Hull hull = collider_hull(collider_form(self), row);
        Separation plane;
        if (!box_touches(path, box_around(offset, vec_from(row->half_extents))) ||
            !pawl_hull_would_sink(&hull, made - offset, move, GUARDED_DEPTH, &plane) ||
            (row->driver == DRIVER_CHARACTER && plane.normal[Y] < -0.5f)) {
            continue;
        }
        float fraction = pawl_max(plane.distance, 0) / -vec_dot(move, plane.normal);
        if (fraction < share) {
            share = fraction;
            *normal = plane.normal;
        }
    }
    return share;
}

Vec pawl_guard_move(PawlPhysics *physics, uint32_t slot, Vec move, Motion *motion)
{
    Box box = collider_box(collider_in(physics, slot));
    Vec made = VEC_ZERO;
    Vec wanted = move;
    Planes planes = {.count = 0};
    for (int i = 0; i < MAX_SLIDES; i++) {
        move = vec_min(vec_max(move, motion->reach.low - box.low - made),
                       motion->reach.high - box.high - made);
        Vec normal = VEC_ZERO;
        float share = free_share(physics, slot, made, move, &normal);
        made += move * share;
        if (share == 1) {
            break;
        }
        wanted *= 1 - share;
        move = pawl_planes_clip(&planes, normal, move * share, wanted);
        motion->velocity -= normal * pawl_min(vec_dot(motion->velocity, normal), 0);
    }
    return made;
}
