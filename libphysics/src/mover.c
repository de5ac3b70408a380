#include "probe.h"

bool pawl_collider_move(PawlPhysics *physics, PawlCollider collider, PawlVec3 centre)
{
    PAWL_STANDARD_FLOATS;
    ColliderRow *row = moving_collider(physics, collider);
    if (!row || row->driver != DRIVER_CODE || !vec_is_within(vec_from(centre), MAX_DISTANCE)) {
        return false;
    }
    displace(row, vec_from(centre));
    pawl_index_update(physics->index, collider.index);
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
    /* Counted, since two that have swapped places can each name the other. */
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

/* A body or a fellow rider that it is pressed into gives way, unless it has no room itself. */
static bool is_pinned(Probe *probe, PawlCollider mover)
{
    Pinch pinch = pawl_probe_worst_pinch(probe);
    if (pinch.id == ID_NONE || !pinch.yields || pinch.separation.distance >= 0) {
        return false;
    }
    const PawlPhysics *physics = probe->physics;
    const ColliderRow *row = collider_with(physics, pinch.id);
    bool gives_way = row->driver == DRIVER_BODY
                         ? body_in(physics, row->driver_slot)->mass > 0
                         : pawl_collider_rides(physics, handle_of(physics, pinch.id), mover);
    if (!gives_way) {
        return true;
    }
    Vec push = pinch.separation.normal * pinch.separation.distance;
    return !vec_is_within(pawl_probe_room(physics, row, push, probe->supposed_id) - push,
                          0.1f * GAP);
}

bool pawl_collider_would_crush(const PawlPhysics *physics, PawlCollider mover, PawlVec3 centre,
                               PawlCollider other)
{
    PAWL_STANDARD_FLOATS;
    const ColliderRow *presser = moving_collider(physics, mover);
    const ColliderRow *victim = moving_collider(physics, other);
    if (!presser || !victim || presser == victim ||
        !vec_is_within(vec_from(centre), MAX_DISTANCE)) {
        return false;
    }
    Vec move = vec_from(centre) - vec_from(presser->centre);
    bool rides = pawl_collider_rides(physics, other, mover);
    if (rides) {
        presser = moving_collider(physics, pawl_collider_ground(physics, other));
    }
    if (presser->role != PAWL_ROLE_SOLID || !layers_interact(presser, victim)) {
        return false;
    }
    Probe probe;
    pawl_probe_begin(&probe, physics, victim);
    probe.supposed_id = moving_id(physics, presser);
    probe.supposed_move = move;
    pawl_probe_slide(&probe, rides ? move : VEC_ZERO, probe.supposed_id);
    if (!pawl_probe_dodge_movers(&probe)) {
        return true;
    }
    pawl_probe_settle(&probe);

    /* Seen from the presser, has the victim come nearer than it can bear? */
    Hull hull = collider_hull(probe.form, presser);
    Vec before = probe.origin - vec_from(presser->centre);
    float least =
        presser->driver == DRIVER_CODE ? 0.4f * GAP : GAP; /* a body stops short by itself */
    float bearable = pawl_min(pawl_hull_separation(&hull, before).distance - 1e-5f, least);
    return pawl_hull_separation(&hull, before + probe.at - move).distance < bearable ||
           is_pinned(&probe, mover);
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
    /* Not quite to touching, or it would nudge a character along by its gap. */
    Hull hull = collider_hull(collider_form(other), self);
    Vec before = vec_from(other->centre) - vec_from(self->centre);
    Vec shift = vec_from(self->centre) - vec_from(centre);
    Separation after = pawl_hull_separation(&hull, before + shift);
    float fraction;
    Vec normal = after.normal;
    if (!pawl_hull_cast(&hull, before, shift, 1, (Leeway){0, FAR}, &fraction, &normal) &&
        !(after.distance < 0.5f * GAP && vec_dot(shift, after.normal) < 0)) {
        return false;
    }
    /* One that it comes up under, half on it or in mid-jump, is as good as a rider. */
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
    /* Riders of riders may be any way up. */
    Box column = {path.low, path.high + VEC_UP * MAX_DISTANCE};
    uint32_t *ids = physics->outer_ids;
    uint32_t count = (uint32_t)(index_gather(physics->index, TREE_SOLIDS, column, mask, ids) - ids);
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
