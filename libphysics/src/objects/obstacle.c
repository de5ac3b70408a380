/* Asking beforehand whom a move would block or crush. The move is tried on a sweeper, which reacts
 * as the character controller would. A turn is taken as the straight move of the mover's point
 * that is at the other's centre. */
#include "collision/sweeper.h"
#include "objects.h"

/* Whether the sweeper is pressed into this body or character, and that cannot move out of its way.
 * A movable body or a fellow rider can, if it has room. */
static bool is_pinned_by(const Sweeper *sweeper, const Obstacle *obstacle, PawlCollider mover)
{
    Separation gap = sweeper_separation(sweeper, obstacle);
    if (gap.distance >= 0) {
        return false;
    }
    const PawlPhysics *physics = sweeper->physics;
    const ColliderRow *row = collider_with(physics, obstacle->id);
    bool gives_way = row->driver == DRIVER_BODY
                         ? body_in(physics, row->driver_slot)->mass > 0
                         : pawl_collider_rides(physics, handle_of(physics, obstacle->id), mover);
    Vec push = gap.normal * gap.distance;
    return !gives_way ||
           !vec_is_within(pawl_free_motion_beside(sweeper, row, push, sweeper->trial_id) - push,
                          0.1f * GAP);
}

static bool is_pinned(Sweeper *sweeper, PawlCollider mover)
{
    sweeper_cover(sweeper, sweeper_box(sweeper));
    for (uint32_t i = 0; i < sweeper->count; i++) {
        if (sweeper->obstacles[i].yields && is_pinned_by(sweeper, &sweeper->obstacles[i], mover)) {
            return true;
        }
    }
    return false;
}

bool pawl_mover_would_crush(const PawlPhysics *physics, PawlCollider mover, PawlPlacement placement,
                            PawlCollider other)
{
    PAWL_STANDARD_FLOATS;
    Move move;
    const ColliderRow *pusher = pawl_plan_move(physics, mover, placement, &move);
    const ColliderRow *victim = moving_collider(physics, other);
    if (!pusher || !victim || pusher == victim) {
        return false;
    }
    Vec carry = move_at(move, vec_from(victim->centre) - vec_from(pusher->centre));
    bool rides = pawl_collider_rides(physics, other, mover);
    if (rides && !pawl_collider_equal(pawl_collider_ground(physics, other), mover)) {
        pusher = moving_collider(physics, pawl_collider_ground(physics, other));
        move = (Move){carry};
    }
    if (pusher->role != PAWL_ROLE_SOLID || !layers_interact(pusher, victim)) {
        return false;
    }
    Sweeper sweeper;
    pawl_sweeper_begin(&sweeper, physics, victim);
    sweeper.trial_id = moving_id(physics, pusher);
    sweeper.trial_move = move;
    pawl_sweeper_slide(&sweeper, rides ? carry : VEC_ZERO, sweeper.trial_id);
    if (!pawl_sweeper_yield_to_movers(&sweeper)) {
        return true;
    }
    pawl_sweeper_depenetrate(&sweeper);

    /* True if the move leaves the collider no room: it ends nearer to the pusher than it was,
     * and than its gap allows. */
    Target now = target_of(physics, pusher);
    Target then = target_after(physics, pusher, move.yaw);
    Vec before = sweeper.origin - vec_from(pusher->centre);
    float least = pusher->driver == DRIVER_CODE ? 0.4f * GAP : GAP; /* a body keeps the whole gap */
    float least_distance =
        pawl_min(pawl_target_separation(&now, sweeper.rounded, before).distance - 1e-5f, least);
    return pawl_target_separation(&then, sweeper.rounded, before + sweeper.at - move.shift)
                   .distance < least_distance ||
           is_pinned(&sweeper, mover);
}

bool pawl_collider_would_crush(const PawlPhysics *physics, PawlCollider mover, PawlVec3 centre,
                               PawlCollider other)
{
    return pawl_mover_would_crush(physics, mover, pawl_placement_at(physics, mover, centre), other);
}

/* Whether the move would meet `other`, or end within half a gap of it, from where it would push a
 * character along. If so, writes the mover's normal there. */
static bool runs_into(const PawlPhysics *physics, const ColliderRow *self, Move move,
                      const ColliderRow *other, Vec *normal)
{
    Asker asker = asker_of(physics, other);
    Target then = target_after(physics, self, move.yaw);
    Vec before = asker.centre - vec_from(self->centre);
    Vec shift = -move_at(move, before);
    Vec start = turned(turn_of(move.yaw), before);
    Separation after = pawl_target_separation(&then, asker.shape, before - move.shift);
    float fraction;
    *normal = after.normal;
    if (pawl_target_cast(&then, asker.shape, start, shift, &fraction, normal)) {
        return true;
    }
    if (after.distance >= 0.5f * GAP || move.yaw == 0) {
        return after.distance < 0.5f * GAP && vec_dot(shift, after.normal) < 0;
    }
    /* A turn can bring a face nearer to a box's corner while taking it from the box's centre. */
    Target now = target_of(physics, self);
    return after.distance < pawl_target_separation(&now, asker.shape, before).distance - 1e-5f;
}

static bool is_obstacle(const PawlPhysics *physics, PawlCollider mover, PawlPlacement placement,
                        Move move, uint32_t id)
{
    const ColliderRow *self = collider_in(physics, mover.index);
    const ColliderRow *other = collider_with(physics, id);
    PawlCollider handle = handle_of(physics, id);
    if (pawl_collider_rides(physics, handle, mover)) {
        return pawl_mover_would_crush(physics, mover, placement, handle);
    }
    Vec normal;
    if (!layers_interact(self, other) || !runs_into(physics, self, move, other, &normal)) {
        return false;
    }
    /* A character or body that the mover rises under is treated as a rider. */
    bool scoops = normal[Y] > 0.5f && other->driver != DRIVER_CODE;
    return !scoops || pawl_mover_would_crush(physics, mover, placement, handle);
}

PawlCollider pawl_mover_find_obstacle(const PawlPhysics *physics, PawlCollider mover,
                                      PawlPlacement placement, uint32_t mask)
{
    PAWL_STANDARD_FLOATS;
    Move move;
    const ColliderRow *self = pawl_plan_move(physics, mover, placement, &move);
    if (!self) {
        return (PawlCollider){0};
    }
    Box path = box_padded(box_grown(pawl_move_box(physics, self, move), 2 * GAP));
    /* A stack of riders may be of any height. */
    Box column = {path.low, path.high + VEC_UP * MAX_DISTANCE};
    uint32_t *ids = physics->outer_ids;
    uint32_t count =
        (uint32_t)(broadphase_gather(physics->broadphase, TREE_SOLIDS, column, mask, ids) - ids);
    pawl_sort_ids(ids, count);
    for (uint32_t i = 0; i < count; i++) {
        const ColliderRow *row = collider_with(physics, ids[i]);
        if (row != self && (row->layer & mask) && row->role == PAWL_ROLE_SOLID &&
            box_touches(column, collider_box(row)) &&
            is_obstacle(physics, mover, placement, move, ids[i])) {
            return handle_of(physics, ids[i]);
        }
    }
    return (PawlCollider){0};
}

PawlCollider pawl_collider_find_obstacle(const PawlPhysics *physics, PawlCollider mover,
                                         PawlVec3 centre, uint32_t mask)
{
    return pawl_mover_find_obstacle(physics, mover, pawl_placement_at(physics, mover, centre),
                                    mask);
}
