/* Continuous collision. A contact is a plane chosen for the move that was predicted. When the
 * solver sends a body another way, this sweep and slide of the true shapes keeps it out of walls
 * and characters.
 *
 * A mover is no wall to it, since it pushes. But the room that a mover was found to have is for
 * the bodies where they were, and one may fly into a gap that is closing. If a body would end
 * inside a mover, it is first pushed clear from where it was, and then swept with the movers as
 * walls. */
#include "collision/sweeper.h"
#include "dynamics.h"

enum { MAX_SLIDES = 4 };
static const float MAX_DEPTH = 1.5f * SLOP;
static const float CAUGHT_DEPTH = 0.004f; /* less than this in a mover, the solver eases it out */

/* One body's move, measured from its centre. */
typedef struct BodySweep {
    PawlPhysics *physics;
    uint32_t slot;
    Box reach;
    Vec made, velocity;
    bool movers_block;
} BodySweep;

static bool is_firm(const BodySweep *sweep, const ColliderRow *row)
{
    return row->driver == DRIVER_CODE
               ? sweep->movers_block || is_still(collider_move(sweep->physics, row))
               : row->driver == DRIVER_CHARACTER && vec_is_zero(pending_carry(sweep->physics, row));
}

typedef struct Stop {
    Vec move, normal;
    float share;
    bool by_character;
} Stop;

static inline bool stop_at_part(void *user, const MinkowskiSum *sum, Vec point)
{
    Stop *stop = user;
    Separation plane;
    if (pawl_minkowski_would_penetrate(sum, point, stop->move, MAX_DEPTH, &plane) &&
        !(stop->by_character && plane.normal[Y] < -0.5f)) {
        float fraction = pawl_max(plane.distance, 0) / -vec_dot(stop->move, plane.normal);
        if (fraction < stop->share) {
            stop->share = fraction;
            stop->normal = plane.normal;
        }
    }
    return true;
}

/* The fraction of `move` that it can make. Writes `normal` if that is
 * below 1. */
static float time_of_impact(const BodySweep *sweep, Vec move, Vec *normal)
{
    PawlPhysics *physics = sweep->physics;
    const ColliderRow *self = collider_in(physics, sweep->slot);
    Vec made = sweep->made;
    Vec centre = vec_from(self->centre);
    Box path = box_swept(box_around(made, vec_from(self->half_extents) - vec_all(SLOP)), move);
    uint32_t count = 0;
    const uint32_t *ids = neighbours_of(physics, sweep->slot, &count);
    Stop stop = {.move = move, .share = 1};
    for (uint32_t i = 0; i < count; i++) {
        const ColliderRow *row = obstructing(physics, ids[i], self);
        if (!row || !is_firm(sweep, row)) {
            continue;
        }
        Vec offset = vec_from(row->centre) - centre;
        if (!box_touches(path, box_around(offset, vec_from(row->half_extents)))) {
            continue;
        }
        Target target = target_of(physics, row);
        stop.by_character = row->driver == DRIVER_CHARACTER;
        target_visit_parts(&target, collider_rounded_box(self), made - offset, move, 0,
                           stop_at_part, &stop);
    }
    *normal = stop.normal;
    return stop.share;
}

static void slide(BodySweep *sweep, Vec move)
{
    Box box = collider_box(collider_in(sweep->physics, sweep->slot));
    Vec wanted = move;
    ClipPlanes planes = {.count = 0};
    for (int i = 0; i < MAX_SLIDES; i++) {
        move = vec_min(vec_max(move, sweep->reach.low - box.low - sweep->made),
                       sweep->reach.high - box.high - sweep->made);
        Vec normal = VEC_ZERO;
        float share = time_of_impact(sweep, move, &normal);
        sweep->made += move * share;
        if (share == 1) {
            break;
        }
        wanted *= 1 - share;
        move = pawl_clip_motion(&planes, normal, move * share, wanted);
        sweep->velocity -= normal * pawl_min(vec_dot(sweep->velocity, normal), 0);
    }
}

/* From the mover on the move that it is deepest in; a distance of 0 if it is in none. */
static Separation deepest_in_movers(const BodySweep *sweep)
{
    PawlPhysics *physics = sweep->physics;
    const ColliderRow *self = collider_in(physics, sweep->slot);
    uint32_t count = 0;
    const uint32_t *ids = neighbours_of(physics, sweep->slot, &count);
    Separation deepest = {0};
    for (uint32_t i = 0; i < count; i++) {
        const ColliderRow *row = obstructing(physics, ids[i], self);
        if (row && row->driver == DRIVER_CODE && !is_still(collider_move(physics, row))) {
            Target target = target_of(physics, row);
            Separation gap = pawl_target_separation(&target, collider_rounded_box(self),
                                                    vec_from(self->centre) - vec_from(row->centre) +
                                                        sweep->made);
            deepest = gap.distance < deepest.distance ? gap : deepest;
        }
    }
    return deepest;
}

/* Returns false if the body has no room even where it was. */
static bool slide_clear_of_movers(BodySweep *sweep, Vec move)
{
    Separation inside = deepest_in_movers(sweep);
    for (int i = 0; i < MAX_SLIDES && inside.distance < -SLOP; i++) {
        slide(sweep, inside.normal * -inside.distance);
        inside = deepest_in_movers(sweep);
    }
    sweep->movers_block = true;
    slide(sweep, move - sweep->made);
    return deepest_in_movers(sweep).distance >= -CAUGHT_DEPTH;
}

Vec pawl_clip_body_move(PawlPhysics *physics, uint32_t slot, Vec move, bool movers_move,
                        SolverBody *solver_body)
{
    const BodySweep start = {physics, slot, solver_body->reach, .velocity = solver_body->velocity};
    BodySweep sweep = start;
    slide(&sweep, move);
    if (movers_move && deepest_in_movers(&sweep).distance < -CAUGHT_DEPTH) {
        BodySweep careful = start;
        sweep = slide_clear_of_movers(&careful, move) ? careful : sweep;
    }
    solver_body->velocity = sweep.velocity;
    return sweep.made;
}
