/* The narrowphase of bodies. Nothing rotates, so a pair's manifold is a single plane. Contacts
 * are speculative: one is made for each pair whose reaches touch, and lets the pair close only
 * the gap between them, so bodies neither tunnel nor sink. Contacts are made in the order of the
 * stored impulses, so one pass over those warm-starts them all. Union-find joins the bodies into
 * islands. */
#include "collision/contact_pairs.h"
#include "collision/sweeper.h"
#include "contact_planes.h"

static const float IMPACT_SPEED = 0.1f;
static const float LEAST_BOUNCE_SPEED = 1;

/* One body's search for contacts. */
typedef struct ContactSearch {
    PawlPhysics *physics;
    const ContactRow *old, *old_end;
    float seconds, rate;
    uint32_t slot;
    const BodyRow *body;
    const ColliderRow *collider;
    SolverBody *solver_body;
} ContactSearch;

/* The other side of a contact. */
typedef struct Other {
    const BodyRow *body; /* may be NULL */
    SolverBody *solver_body;
    Vec centre;   /* where it was when the step began */
    Vec velocity; /* its velocity, if it is immovable; otherwise zero */
    Vec expected;
    Firmness firmness;
} Other;

HOT bool is_one_axis(unsigned axes)
{
    return (axes & (axes - 1)) == 0;
}

/* Writes the contact's plane. Returns false for boxes that only pass by each other's edges. */
HOT bool contact_plane(const ColliderRow *self, const ColliderRow *other, Vec point, Vec motion,
                       Separation *plane)
{
    bool boxes = is_box(self->kind) && is_box(other->kind);
    Vec extents = vec_from(self->half_extents) + vec_from(other->half_extents);
    Vec gaps = vec_abs(point) - extents;
    unsigned apart = mask_bits(gaps > -SLOP) & 7;
    unsigned apart_after = mask_bits(vec_abs(point + motion) - extents > -SLOP) & 7;
    if (boxes && is_one_axis(apart | apart_after)) {
        plane->distance = vec_largest(gaps);
        plane->normal = vec_signed(vec_first_axis(gaps == plane->distance), point);
        return true;
    }
    unsigned crossing = mask_bits(point * (point + motion) < 0);
    if (boxes && !is_one_axis(apart_after) && (apart & apart_after & ~crossing)) {
        return false;
    }
    MinkowskiSum sum =
        minkowski_sum(collider_rounded_box(self), other->kind, vec_from(other->half_extents));
    *plane = pawl_speculative_plane(&sum, point, motion);
    return true;
}

static Vec room_to_carry(const PawlPhysics *physics, const ColliderRow *character, Vec motion)
{
    PawlCollider ground = character_in(physics, character->driver_slot)->ground;
    return pawl_free_motion(physics, character, motion, id_of(physics, ground));
}

/* Fills `other`. Returns false if it is out of reach, or is a body that has found this contact
 * already. */
HOT bool describe_other(const ContactSearch *search, const ColliderRow *row, bool is_static,
                        Other *other)
{
    const PawlPhysics *physics = search->physics;
    *other = (Other){NULL, &physics->dynamics->immovable, vec_from(row->centre),
                     .firmness = FIRMNESS_STATIC};
    Box reach = collider_box(row);
    if (row->driver == DRIVER_BODY) {
        other->body = body_in(physics, row->driver_slot);
        SolverBody *solver_body = &physics->dynamics->bodies[row->driver_slot];
        if (solver_body->inverse_mass > 0) {
            other->expected = solver_body->expected;
            reach = solver_body->reach;
            if (search->collider->role != PAWL_ROLE_SOLID) {
                other->velocity = solver_body->expected;
                other->firmness = FIRMNESS_MOVER;
            } else if (row->driver_slot > search->slot) {
                other->solver_body = solver_body;
                other->firmness = FIRMNESS_NONE;
            } else {
                return false;
            }
        }
    } else if (!is_static) {
        /* A mover has moved already, and a character has yet to be carried. */
        bool is_mover = row->driver == DRIVER_CODE;
        Vec move = is_mover ? displacement_at(physics, row, vec_from(search->collider->centre))
                            : pending_carry(physics, row);
        reach = is_mover ? collider_path_box(row) : box_swept(reach, move);
        if (is_mover) {
            other->centre -= move;
            other->firmness =
                is_still(collider_move(physics, row)) ? FIRMNESS_STATIC : FIRMNESS_MOVER;
        } else {
            move = room_to_carry(physics, row, move);
            other->firmness = FIRMNESS_CHARACTER;
        }
        other->expected = other->velocity = vec_within(move * search->rate, vec_all(MAX_SPEED));
    }
    return box_touches(search->solver_body->reach, reach);
}

HOT PawlVec3 warm_start_impulse(ContactSearch *search, uint32_t other_id)
{
    uint64_t wanted = (uint64_t)search->slot << 32 | other_id;
    for (; search->old < search->old_end; search->old++) {
        uint64_t rank = (uint64_t)search->old->body_slot << 32 | search->old->other_id;
        if (rank >= wanted) {
            return rank == wanted ? search->old++->impulse : pawl_vec3(0, 0, 0);
        }
    }
    return pawl_vec3(0, 0, 0);
}

HOT uint32_t island_of(SolverBody *bodies, uint32_t slot)
{
    while (bodies[slot].island != slot) {
        slot = bodies[slot].island = bodies[bodies[slot].island].island;
    }
    return slot;
}

HOT void join_islands(SolverBody *bodies, uint32_t a, uint32_t b)
{
    a = island_of(bodies, a);
    b = island_of(bodies, b);
    bodies[a > b ? a : b].island = a > b ? b : a;
}

HOT void add_contact(ContactSearch *search, uint32_t id, const ColliderRow *row, const Other *other,
                     Separation plane)
{
    Dynamics *dynamics = search->physics->dynamics;
    const BodyRow *body = search->body;
    float closing_allowed = pawl_max(plane.distance, 0) * search->rate;
    Vec belt = vec_from(row->surface_velocity) - vec_from(search->collider->surface_velocity);
    Vec before =
        other->firmness == FIRMNESS_NONE ? vec_from(other->body->velocity) : other->velocity;
    float approach = vec_dot(before - vec_from(body->velocity), plane.normal);

    Contact *contact = &dynamics->contacts[dynamics->contact_count++];
    contact->normal = plane.normal;
    contact->target =
        other->velocity + belt - plane.normal * (closing_allowed + vec_dot(belt, plane.normal));
    /* Parts and triangles share an id, so its impulses go to those that touch, in order. */
    bool is_warm =
        !(is_compound(row->kind) || has_triangles(row->kind)) || plane.distance < 2 * SLOP;
    contact->old_impulse = is_warm ? warm_start_impulse(search, id) : pawl_vec3(0, 0, 0);
    contact->a = search->solver_body;
    contact->b = other->solver_body;
    contact->mass = 1 / (contact->a->inverse_mass + contact->b->inverse_mass);
    contact->friction =
        other->body ? sqrtf(body->friction * other->body->friction) : body->friction;
    contact->depth = -plane.distance;
    contact->approach = approach;
    contact->rebound = 0;
    contact->body_slot = search->slot;
    contact->other_id = id;
    contact->firmness = (uint8_t)other->firmness;

    Island *island = &dynamics->islands[search->slot];
    island->overlapping |= contact->depth > 0.5f * SLOP;
    if (approach - closing_allowed > IMPACT_SPEED) {
        island->struck[is_upright(plane.normal)] = true;
    }
    float restitution = pawl_max(body->restitution, other->body ? other->body->restitution : 0);
    if (restitution > 0 && approach > LEAST_BOUNCE_SPEED) {
        contact->rebound = restitution * approach + closing_allowed;
        dynamics->bounces = true;
    }
    if (other->firmness == FIRMNESS_NONE) {
        join_islands(dynamics->bodies, search->slot, row->driver_slot);
    }
}

/* With no room for its contacts, a body stays still for the step, so that it passes through
 * nothing. */
static void refuse_contact(PawlPhysics *physics, SolverBody *solver_body)
{
    physics->tables.contacts->refusals++;
    solver_body->frozen = true;
}

HOT void keep_apart(ContactSearch *search, uint32_t id, const ColliderRow *row, Other other,
                    Separation plane)
{
    PawlPhysics *physics = search->physics;
    if (row->driver == DRIVER_CHARACTER) {
        /* A body stops a gap short of a character. One that stands on it can be lifted as far as
         * there is headroom. */
        plane.distance -= pawl_clamp(plane.distance, 0, GAP);
        if (plane.normal[Y] < -0.5f) {
            float most = search->solver_body->reach.high[Y] - search->solver_body->reach.low[Y];
            plane.distance -= plane.normal[Y] * room_to_carry(physics, row, VEC_UP * most)[Y];
            other.velocity[Y] = 0;
        }
    }
    /* A mover that has stopped inside a body must not count as a wall, or it would push the body
     * through one. */
    if ((id & ID_MOVING) && row->driver == DRIVER_CODE && plane.distance < -SLOP) {
        other.firmness = FIRMNESS_MOVER;
    }
    if (physics->dynamics->contact_count < physics->tables.contacts->capacity) {
        add_contact(search, id, row, &other, plane);
    } else {
        refuse_contact(physics, search->solver_body);
    }
}

/* Makes a contact with each part or triangle that is within reach. */
static void collide_with_hulls(ContactSearch *search, uint32_t id, const ColliderRow *row,
                               const Other *other, Vec point, Vec motion)
{
    Target target = target_of(search->physics, row);
    Box own = collider_box(search->collider);
    Box reach = search->solver_body->reach;
    Box places = box_swept((Box){point + reach.low - own.low, point + reach.high - own.high},
                           -other->velocity * search->seconds);
    if (target.surface) {
        Separation planes[MAX_TRIANGLE_CONTACTS];
        Vec room = vec_max(point - places.low, places.high - point) - vec_abs(motion);
        uint32_t count =
            pawl_triangle_planes(&target, collider_rounded_box(search->collider), point, motion,
                                 pawl_max(vec_largest(room), CONTACT_MARGIN), planes);
        for (uint32_t i = 0; i < count; i++) {
            keep_apart(search, id, row, *other, planes[i]);
        }
    }
    for (uint32_t i = 0; i < target.part_count; i++) {
        Part part = target_part(&target, i, collider_rounded_box(search->collider));
        if (box_touches(places, part_box(&part))) {
            keep_apart(search, id, row, *other,
                       pawl_speculative_plane(&part.sum, point - part.centre, motion));
        }
    }
}

HOT void collide(ContactSearch *search, uint32_t id)
{
    const ColliderRow *row = obstructing(search->physics, id, search->collider);
    Other other;
    if (!row || !describe_other(search, row, !(id & ID_MOVING), &other)) {
        return;
    }
    Vec point = vec_from(search->collider->centre) - other.centre;
    Vec motion = (search->solver_body->expected - other.expected) * search->seconds;
    Separation plane;
    if (has_hulls(row->kind)) {
        collide_with_hulls(search, id, row, &other, point, motion);
    } else if (contact_plane(search->collider, row, point, motion, &plane)) {
        keep_apart(search, id, row, other, plane);
    }
}

/* Gathers each island's flags at its first body, and its contacts in `order`. */
static void group_by_island(Dynamics *dynamics)
{
    SolverBody *bodies = dynamics->bodies;
    for (uint32_t i = 0; i < dynamics->awake_count; i++) {
        uint32_t slot = dynamics->awake[i];
        uint32_t first = bodies[slot].island = bodies[bodies[slot].island].island;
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
        start += bodies[slot].island == slot ? island->count : 0;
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
    ContactSearch search = {physics, old->rows, (const ContactRow *)old->rows + old->count, seconds,
                            1 / seconds};
    for (uint32_t i = 0; i < dynamics->awake_count; i++) {
        search.slot = dynamics->awake[i];
        search.body = body_in(physics, search.slot);
        search.collider = collider_in(physics, search.body->collider_slot);
        search.solver_body = &dynamics->bodies[search.slot];
        dynamics->islands[search.slot] = (Island){0};
        uint32_t before = dynamics->contact_count;
        if (before == old->capacity) {
            refuse_contact(physics, search.solver_body);
            continue;
        }
        uint32_t count = 0;
        const uint32_t *ids = neighbours_of(physics, search.body->collider_slot, &count);
        for (uint32_t k = 0; k < count; k++) {
            collide(&search, ids[k]);
        }
        dynamics->islands[search.slot].count = dynamics->contact_count - before;
    }
    group_by_island(dynamics);
}

/* Most speculative contacts never touch. One did if it pushed, or if its shapes rest against each
 * other while another contact takes the load. */
static bool has_touched(const Contact *contact)
{
    return vec_dot(contact->impulse, contact->normal) > 0 ||
           (contact->depth > -SLOP && fabsf(contact->approach) <= IMPACT_SPEED);
}

void pawl_record_contacts(const PawlPhysics *physics)
{
    const Dynamics *dynamics = physics->dynamics;
    for (uint32_t i = 0; i < dynamics->contact_count; i++) {
        const Contact *contact = &dynamics->contacts[i];
        if (has_touched(contact)) {
            const Impact impact = {
                .body_id = ID_MOVING | body_in(physics, contact->body_slot)->collider_slot,
                .other_id = contact->other_id,
                .normal = contact->normal,
                .speed = contact->approach,
            };
            pawl_record_impact(physics, &impact);
        }
    }
}
