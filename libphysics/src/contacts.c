#include "dynamics.h"
#include "probe.h"

static const float IMPACT_SPEED = 0.1f;
static const float LEAST_BOUNCE_SPEED = 1;

/* One body's search for contacts. */
typedef struct Finder {
    PawlPhysics *physics;
    const ContactRow *old, *old_end;
    float seconds, rate;
    uint32_t slot;
    const BodyRow *body;
    const ColliderRow *collider;
    Motion *motion;
} Finder;

/* The other side of a contact. */
typedef struct Other {
    const BodyRow *body; /* may be NULL */
    Motion *motion;
    Vec centre;   /* when the step began */
    Vec velocity; /* if no impulse can change it */
    Vec expected;
    Hold hold;
} Other;

/* The plane that keeps the point out of the hull while it makes about `motion`. Taking it from
 * where the path leads, not from where it starts, keeps the edges of flush neighbours out of the
 * way. */
static Separation plane_ahead(const Hull *hull, Vec point, Vec motion)
{
    Separation now = pawl_hull_separation(hull, point);
    if (now.distance < -SLOP || vec_is_zero(motion)) {
        return now;
    }
    Separation plane;
    if (!pawl_hull_would_sink(hull, point, motion, SLOP, &plane)) {
        plane = pawl_hull_separation(hull, point + motion);
        plane.distance -= vec_dot(motion, plane.normal);
    }
    plane.distance = pawl_max(plane.distance, pawl_min(now.distance, 0));
    return plane;
}

HOT bool is_one_axis(unsigned axes)
{
    return (axes & (axes - 1)) == 0;
}

/* False for boxes that only pass by each other's edges. */
HOT bool contact_plane(const ColliderRow *self, const ColliderRow *other, Vec point, Vec motion,
                       Separation *plane)
{
    bool boxes = self->kind == PAWL_SHAPE_BOX && other->kind == PAWL_SHAPE_BOX;
    Vec sum = vec_from(self->half_extents) + vec_from(other->half_extents);
    Vec gaps = vec_abs(point) - sum;
    unsigned apart = mask_bits(gaps > -SLOP) & 7;
    unsigned apart_after = mask_bits(vec_abs(point + motion) - sum > -SLOP) & 7;
    if (boxes && is_one_axis(apart | apart_after)) {
        plane->distance = vec_largest(gaps);
        plane->normal = vec_signed(vec_first_axis(gaps == plane->distance), point);
        return true;
    }
    unsigned crossing = mask_bits(point * (point + motion) < 0);
    if (boxes && !is_one_axis(apart_after) && (apart & apart_after & ~crossing)) {
        return false;
    }
    Hull hull = collider_hull(collider_form(self), other);
    *plane = plane_ahead(&hull, point, motion);
    return true;
}

static Vec room_to_carry(const PawlPhysics *physics, const ColliderRow *character, Vec motion)
{
    PawlCollider ground = character_in(physics, character->driver_slot)->ground;
    return pawl_probe_room(physics, character, motion, id_of(physics, ground));
}

/* False if it is out of reach, or if the contact is the other body's to find. */
HOT bool describe_other(const Finder *finder, const ColliderRow *row, bool is_static, Other *other)
{
    const PawlPhysics *physics = finder->physics;
    *other =
        (Other){NULL, &physics->dynamics->immovable, vec_from(row->centre), .hold = HOLD_STATIC};
    Box reach = collider_box(row);
    if (row->driver == DRIVER_BODY) {
        other->body = body_in(physics, row->driver_slot);
        Motion *motion = &physics->dynamics->motions[row->driver_slot];
        if (motion->inverse_mass > 0) {
            other->expected = motion->expected;
            reach = motion->reach;
            if (finder->collider->role != PAWL_ROLE_SOLID) {
                other->velocity = motion->expected;
                other->hold = HOLD_MOVER;
            } else if (row->driver_slot > finder->slot) {
                other->motion = motion;
                other->hold = HOLD_NONE;
            } else {
                return false;
            }
        }
    } else if (!is_static) {
        /* A mover has moved already, and a character has yet to be carried. */
        bool is_mover = row->driver == DRIVER_CODE;
        Vec move = is_mover ? vec_from(row->displacement) : carry_owed(physics, row);
        reach = box_swept(reach, is_mover ? -move : move);
        if (is_mover) {
            other->centre -= move;
            other->hold = vec_is_zero(move) ? HOLD_STATIC : HOLD_MOVER;
        } else {
            move = room_to_carry(physics, row, move);
            other->hold = HOLD_CHARACTER;
        }
        other->expected = other->velocity = vec_within(move * finder->rate, vec_all(MAX_SPEED));
    }
    return box_touches(finder->motion->reach, reach);
}

HOT PawlVec3 remembered_impulse(Finder *finder, uint32_t other_id)
{
    uint64_t wanted = (uint64_t)finder->slot << 32 | other_id;
    for (; finder->old < finder->old_end; finder->old++) {
        uint64_t rank = (uint64_t)finder->old->body_slot << 32 | finder->old->other_id;
        if (rank >= wanted) {
            return rank == wanted ? finder->old++->impulse : pawl_vec3(0, 0, 0);
        }
    }
    return pawl_vec3(0, 0, 0);
}

HOT uint32_t island_of(Motion *motions, uint32_t slot)
{
    while (motions[slot].island != slot) {
        slot = motions[slot].island = motions[motions[slot].island].island;
    }
    return slot;
}

HOT void join_islands(Motion *motions, uint32_t a, uint32_t b)
{
    a = island_of(motions, a);
    b = island_of(motions, b);
    motions[a > b ? a : b].island = a > b ? b : a;
}

HOT void add_contact(Finder *finder, uint32_t id, const ColliderRow *row, const Other *other,
                     Separation plane)
{
    Dynamics *dynamics = finder->physics->dynamics;
    const BodyRow *body = finder->body;
    float closing_allowed = pawl_max(plane.distance, 0) * finder->rate;
    Vec belt = vec_from(row->surface_velocity) - vec_from(finder->collider->surface_velocity);
    Vec before = other->hold == HOLD_NONE ? vec_from(other->body->velocity) : other->velocity;
    float approach = vec_dot(before - vec_from(body->velocity), plane.normal);

    Contact *contact = &dynamics->contacts[dynamics->contact_count++];
    contact->normal = plane.normal;
    contact->target =
        other->velocity + belt - plane.normal * (closing_allowed + vec_dot(belt, plane.normal));
    contact->old_impulse = remembered_impulse(finder, id);
    contact->a = finder->motion;
    contact->b = other->motion;
    contact->mass = 1 / (contact->a->inverse_mass + contact->b->inverse_mass);
    contact->friction =
        other->body ? sqrtf(body->friction * other->body->friction) : body->friction;
    contact->depth = -plane.distance;
    contact->rebound = 0;
    contact->body_slot = finder->slot;
    contact->other_id = id;
    contact->hold = (uint8_t)other->hold;

    Island *island = &dynamics->islands[finder->slot];
    island->overlapping |= contact->depth > 0.5f * SLOP;
    if (approach - closing_allowed > IMPACT_SPEED) {
        island->struck[is_upright(plane.normal)] = true;
    }
    float restitution = pawl_max(body->restitution, other->body ? other->body->restitution : 0);
    if (restitution > 0 && approach > LEAST_BOUNCE_SPEED) {
        contact->rebound = restitution * approach + closing_allowed;
        dynamics->bounces = true;
    }
    if (other->hold == HOLD_NONE) {
        join_islands(dynamics->motions, finder->slot, row->driver_slot);
    }
}

/* The body waits out the step, as do all after it, rather than go through anything. */
static void refuse_contact(PawlPhysics *physics, Motion *motion)
{
    physics->tables.contacts->refusals++;
    motion->frozen = true;
}

HOT void consider(Finder *finder, uint32_t id)
{
    PawlPhysics *physics = finder->physics;
    const ColliderRow *row = obstructing(physics, id, finder->collider);
    Other other;
    if (!row || !describe_other(finder, row, !(id & ID_MOVING), &other)) {
        return;
    }
    Separation plane;
    if (!contact_plane(finder->collider, row, vec_from(finder->collider->centre) - other.centre,
                       (finder->motion->expected - other.expected) * finder->seconds, &plane)) {
        return;
    }
    if (row->driver == DRIVER_CHARACTER) {
        /* A body leaves a character its gap, but lifts one on top as far as there is headroom. */
        plane.distance -= pawl_clamp(plane.distance, 0, GAP);
        if (plane.normal[Y] < -0.5f) {
            float most = finder->motion->reach.high[Y] - finder->motion->reach.low[Y];
            plane.distance -= plane.normal[Y] * room_to_carry(physics, row, VEC_UP * most)[Y];
            other.velocity[Y] = 0;
        }
    }
    /* A mover that has stopped inside a body is no firmer than it was on its way in. */
    if ((id & ID_MOVING) && row->driver == DRIVER_CODE && plane.distance < -SLOP) {
        other.hold = HOLD_MOVER;
    }
    if (physics->dynamics->contact_count < physics->tables.contacts->capacity) {
        add_contact(finder, id, row, &other, plane);
    } else {
        refuse_contact(physics, finder->motion);
    }
}

/* Gathers each island's flags at its first body, and its contacts in `order`. */
static void group_by_island(Dynamics *dynamics)
{
    Motion *motions = dynamics->motions;
    for (uint32_t i = 0; i < dynamics->awake_count; i++) {
        uint32_t slot = dynamics->awake[i];
        uint32_t first = motions[slot].island = motions[motions[slot].island].island;
        if (first != slot) {
            Island *island = &dynamics->islands[first];
            const Island *part = &dynamics->islands[slot];
            island->count += part->count;
            island->overlapping |= part->overlapping;
            island->struck[0] |= part->struck[0];
            island->struck[1] |= part->struck[1];
        }
    }
    uint32_t start = 0;
    for (uint32_t i = 0; i < dynamics->awake_count; i++) {
        uint32_t slot = dynamics->awake[i];
        Island *island = &dynamics->islands[slot];
        island->first = start;
        start += motions[slot].island == slot ? island->count : 0;
        island->count = 0;
    }
    for (uint32_t i = 0; i < dynamics->contact_count; i++) {
        Island *island = &dynamics->islands[dynamics->contacts[i].a->island];
        dynamics->order[island->first + island->count++] = &dynamics->contacts[i];
    }
}

void pawl_find_contacts(PawlPhysics *physics, float seconds)
{
    Dynamics *dynamics = physics->dynamics;
    const PawlTable *old = physics->tables.contacts;
    pawl_forget_changed_neighbours(physics);
    dynamics->contact_count = 0;
    dynamics->bounces = false;
    Finder finder = {physics, old->rows, (const ContactRow *)old->rows + old->count, seconds,
                     1 / seconds};
    for (uint32_t i = 0; i < dynamics->awake_count; i++) {
        finder.slot = dynamics->awake[i];
        finder.body = body_in(physics, finder.slot);
        finder.collider = collider_in(physics, finder.body->collider_slot);
        finder.motion = &dynamics->motions[finder.slot];
        dynamics->islands[finder.slot] = (Island){0};
        uint32_t before = dynamics->contact_count;
        if (before == old->capacity) {
            refuse_contact(physics, finder.motion);
            continue;
        }
        uint32_t count = 0;
        const uint32_t *ids = neighbours_of(physics, finder.body->collider_slot, &count);
        for (uint32_t k = 0; k < count; k++) {
            consider(&finder, ids[k]);
        }
        dynamics->islands[finder.slot].count = dynamics->contact_count - before;
    }
    group_by_island(dynamics);
}
