/* Moving a collider, and asking beforehand whom the move would block or crush. Those questions
 * try the move on a sweeper, which reacts as the character controller would. */
#include "collision/sweeper.h"

bool pawl_collider_move(PawlPhysics *physics, PawlCollider collider, PawlVec3 centre)
{
    PAWL_STANDARD_FLOATS;
    ColliderRow *row = moving_collider(physics, collider);
    if (!row || row->driver != DRIVER_CODE || !vec_is_within(vec_from(centre), MAX_DISTANCE)) {
        return false;
    }
    displace(row, vec_from(centre));
    pawl_broadphase_update(physics->broadphase, collider.index);
    return true;
}

PawlVec3 pawl_collider_displacement(const PawlPhysics *physics, PawlCollider collider)
{
    const ColliderRow *row = moving_collider(physics, collider);
    return row ? row->displacement : pawl_vec3(0, 0, 0);
}

void pawl_physics_clear_displacements(PawlPhysics *physics)
{
    ColliderRow *rows = physics->tables.colliders->rows;
    for (uint32_t slot = 0, count = physics->tables.colliders->count; slot < count; slot++) {
        rows[slot].displacement = pawl_vec3(0, 0, 0);
        rows[slot].followed = false;
    }
}

PawlCollider pawl_collider_ground(const PawlPhysics *physics, PawlCollider collider)
{
    const ColliderRow *row = moving_collider(physics, collider);
    if (!row || row->driver == DRIVER_CODE) {
        return (PawlCollider){0};
    }
    return row->driver == DRIVER_BODY ? body_in(physics, row->driver_slot)->ground
                                      : character_in(physics, row->driver_slot)->ground;
}

bool pawl_collider_rides(const PawlPhysics *physics, PawlCollider rider, PawlCollider mover)
{
    /* The loop is bounded, because two that have swapped places can each name the other as
     * ground. */
    for (uint32_t links = 0; links < physics->tables.colliders->count; links++) {
        rider = pawl_collider_ground(physics, rider);
        if (pawl_collider_is_null(rider)) {
            return false;
        }
        if (pawl_collider_equal(rider, mover)) {
            return pawl_collider_exists(physics, mover);
        }
    }
    return false;
}

/* Whether the sweeper is pressed into a body or character that cannot move out of its way. A
 * movable body or a fellow rider can, if it has room. */
static bool is_pinned(Sweeper *sweeper, PawlCollider mover)
{
    Penetration penetration = pawl_sweeper_deepest_penetration(sweeper);
    if (penetration.id == ID_NONE || !penetration.yields || penetration.separation.distance >= 0) {
        return false;
    }
    const PawlPhysics *physics = sweeper->physics;
    const ColliderRow *row = collider_with(physics, penetration.id);
    bool gives_way = row->driver == DRIVER_BODY
                         ? body_in(physics, row->driver_slot)->mass > 0
                         : pawl_collider_rides(physics, handle_of(physics, penetration.id), mover);
    if (!gives_way) {
        return true;
    }
    Vec push = penetration.separation.normal * penetration.separation.distance;
    return !vec_is_within(pawl_free_motion(physics, row, push, sweeper->trial_id) - push,
                          0.1f * GAP);
}

bool pawl_collider_would_crush(const PawlPhysics *physics, PawlCollider mover, PawlVec3 centre,
                               PawlCollider other)
{
    PAWL_STANDARD_FLOATS;
    const ColliderRow *pusher = moving_collider(physics, mover);
    const ColliderRow *victim = moving_collider(physics, other);
    if (!pusher || !victim || pusher == victim || !vec_is_within(vec_from(centre), MAX_DISTANCE)) {
        return false;
    }
    Vec move = vec_from(centre) - vec_from(pusher->centre);
    bool rides = pawl_collider_rides(physics, other, mover);
    if (rides) {
        pusher = moving_collider(physics, pawl_collider_ground(physics, other));
    }
    if (pusher->role != PAWL_ROLE_SOLID || !layers_interact(pusher, victim)) {
        return false;
    }
    Sweeper sweeper;
    pawl_sweeper_begin(&sweeper, physics, victim);
    sweeper.trial_id = moving_id(physics, pusher);
    sweeper.trial_move = move;
    pawl_sweeper_slide(&sweeper, rides ? move : VEC_ZERO, sweeper.trial_id);
    if (!pawl_sweeper_yield_to_movers(&sweeper)) {
        return true;
    }
    pawl_sweeper_depenetrate(&sweeper);

    /* True if the move leaves the collider no room: it ends nearer to the pusher than it was,
     * and than its gap allows. */
    MinkowskiSum sum = collider_sum(sweeper.rounded, pusher);
    Vec before = sweeper.origin - vec_from(pusher->centre);
    float least = pusher->driver == DRIVER_CODE ? 0.4f * GAP : GAP; /* a body keeps the whole gap */
    float least_distance =
        pawl_min(pawl_minkowski_separation(&sum, before).distance - 1e-5f, least);
    return pawl_minkowski_separation(&sum, before + sweeper.at - move).distance < least_distance ||
           is_pinned(&sweeper, mover);
}

static bool is_obstacle(const PawlPhysics *physics, PawlCollider mover, PawlVec3 centre,
                        uint32_t id)
{
    const ColliderRow *self = collider_in(physics, mover.index);
    const ColliderRow *other = collider_with(physics, id);
    PawlCollider handle = handle_of(physics, id);
    if (pawl_collider_rides(physics, handle, mover)) {
        return pawl_collider_would_crush(physics, mover, centre, handle);
    }
    if (!layers_interact(self, other)) {
        return false;
    }
    /* The mover must stop half a gap short of touching, or it would push a character along. */
    MinkowskiSum sum = collider_sum(collider_rounded_box(other), self);
    Vec before = vec_from(other->centre) - vec_from(self->centre);
    Vec shift = vec_from(self->centre) - vec_from(centre);
    Separation after = pawl_minkowski_separation(&sum, before + shift);
    float fraction;
    Vec normal = after.normal;
    if (!pawl_minkowski_cast(&sum, before, shift, 1, (CastTolerance){0, FAR}, &fraction, &normal) &&
        !(after.distance < 0.5f * GAP && vec_dot(shift, after.normal) < 0)) {
        return false;
    }
    /* A character or body that the mover rises under is treated as a rider. */
    bool scoops = normal[Y] > 0.5f && other->driver != DRIVER_CODE;
    return !scoops || pawl_collider_would_crush(physics, mover, centre, handle);
}

PawlCollider pawl_collider_find_obstacle(const PawlPhysics *physics, PawlCollider mover,
                                         PawlVec3 centre, uint32_t mask)
{
    PAWL_STANDARD_FLOATS;
    const ColliderRow *self = moving_collider(physics, mover);
    if (!self || !vec_is_within(vec_from(centre), MAX_DISTANCE)) {
        return (PawlCollider){0};
    }
    Box path = box_swept(collider_box(self), vec_from(centre) - vec_from(self->centre));
    path = box_padded(box_grown(path, 2 * GAP));
    /* A stack of riders may be of any height. */
    Box column = {path.low, path.high + VEC_UP * MAX_DISTANCE};
    uint32_t *ids = physics->outer_ids;
    uint32_t count =
        (uint32_t)(broadphase_gather(physics->broadphase, TREE_SOLIDS, column, mask, ids) - ids);
    pawl_sort_ids(ids, count);
    for (uint32_t i = 0; i < count; i++) {
        const ColliderRow *row = collider_with(physics, ids[i]);
        if (row != self && (row->layer & mask) && row->role == PAWL_ROLE_SOLID &&
            box_touches(column, collider_box(row)) && is_obstacle(physics, mover, centre, ids[i])) {
            return handle_of(physics, ids[i]);
        }
    }
    return (PawlCollider){0};
}
