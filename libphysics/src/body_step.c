#include "dynamics.h"

/* A body that an impact throws out of its reach gets a larger one, and the step is solved again. */
enum { MAX_ROUNDS = 4 };
static const float UNGUARDED_MOVE = 0.2f * SLOP;
static const float SHEER_NORMAL_Y = 0.01f;
static const float SLEEP_SPEED = 0.08f;
static const float SLEEP_AFTER = 0.5f - 1e-4f;

typedef struct Step {
    PawlPhysics *physics;
    Dynamics *dynamics;
    float seconds;
    bool movers_move;
} Step;

Dynamics *pawl_dynamics_create(const Tables *tables, PawlArena *arena)
{
    Dynamics *dynamics = pawl_arena_alloc(arena, 1, sizeof *dynamics);
    if (dynamics) {
        uint32_t bodies = tables->bodies->capacity;
        uint32_t contacts = tables->contacts->capacity;
        dynamics->motions = pawl_arena_alloc(arena, bodies, sizeof(Motion));
        dynamics->islands = pawl_arena_alloc(arena, bodies, sizeof(Island));
        dynamics->awake = pawl_arena_alloc(arena, bodies, sizeof(uint32_t));
        dynamics->waking = pawl_arena_alloc(arena, bodies, sizeof(uint32_t));
        dynamics->neighbours =
            pawl_arena_alloc(arena, tables->colliders->capacity, sizeof(Neighbours));
        dynamics->contacts = pawl_arena_alloc(arena, contacts, sizeof(Contact));
        dynamics->order = pawl_arena_alloc(arena, contacts, sizeof(void *));
    }
    return dynamics;
}

/* Lets all that is on the move wake the sleepers in its way. */
static void look_for_disturbances(Step *step)
{
    PawlPhysics *physics = step->physics;
    bool sleepers = pawl_any_asleep(physics);
    for (uint32_t slot = 0; slot < physics->tables.colliders->count; slot++) {
        const ColliderRow *row = collider_in(physics, slot);
        Vec motion = VEC_ZERO;
        if (row->driver == DRIVER_BODY) {
            const BodyRow *body = body_in(physics, row->driver_slot);
            if (!sleepers || body->still_time > 0) {
                continue;
            }
            motion = vec_from(body->velocity) * step->seconds;
        } else if (row->driver == DRIVER_CODE) {
            motion = -vec_from(row->displacement);
            step->movers_move |= !vec_is_zero(motion);
        } else {
            motion = carry_owed(physics, row);
            index_cover(physics->index, slot, box_swept(collider_box(row), motion), motion);
        }
        if (sleepers && is_live(row->generation) && !vec_is_zero(motion)) {
            pawl_wake_within(physics, slot, box_swept(collider_box(row), motion));
        }
    }
}

/* The velocity of the mover at the bottom of what a body stands on. */
static Vec carrier_velocity(const Step *step, const BodyRow *body)
{
    const PawlPhysics *physics = step->physics;
    Motion *motions = step->dynamics->motions;
    const BodyRow *first = body_in(physics, 0);
    const BodyRow *asker = body;
    for (uint32_t links = 0; links < physics->tables.bodies->count; links++) {
        const ColliderRow *ground = moving_collider(physics, body->ground);
        if (!ground || ground->role != PAWL_ROLE_SOLID) {
            break;
        }
        if (ground->driver != DRIVER_BODY) {
            Vec move = ground->driver == DRIVER_CODE ? vec_from(ground->displacement)
                                                     : carry_owed(physics, ground);
            return vec_within(move / step->seconds, vec_all(MAX_SPEED));
        }
        body = body_in(physics, ground->driver_slot);
        if (body < asker) {
            return motions[body - first].inverse_mass > 0 ? motions[body - first].carrier
                                                          : VEC_ZERO;
        }
    }
    return VEC_ZERO;
}

HOT Box reach_at(const ColliderRow *collider, Vec motion)
{
    return box_grown(box_swept(collider_box(collider), motion), CONTACT_MARGIN);
}

HOT void start_motion(Motion *motion, const BodyRow *body, uint32_t slot, float seconds)
{
    motion->velocity = vec_from(body->velocity) - VEC_UP * (body->gravity * seconds);
    motion->shift = VEC_ZERO;
    motion->island = slot;
    motion->ground_id = ID_NONE;
    motion->ground_load = 0;
    motion->pressed[0] = motion->pressed[1] = motion->frozen = false;
}

static void prepare(const Step *step)
{
    PawlPhysics *physics = step->physics;
    Dynamics *dynamics = step->dynamics;
    dynamics->awake_count = 0;
    for (uint32_t slot = 0; slot < physics->tables.bodies->count; slot++) {
        BodyRow *body = body_in(physics, slot);
        Motion *motion = &dynamics->motions[slot];
        if (!is_live(body->generation) || body->asleep || body->mass == 0) {
            motion->inverse_mass = 0;
            continue;
        }
        dynamics->awake[dynamics->awake_count++] = slot;
        /* A rider keeps up with its mover at once, which friction could not do. */
        motion->carrier = step->movers_move ? carrier_velocity(step, body) : VEC_ZERO;
        Vec change = motion->carrier - vec_from(body->carried);
        if (!vec_is_zero(change)) {
            body->velocity =
                vec_to(vec_within(vec_from(body->velocity) + change, vec_all(MAX_SPEED)));
        }
        motion->inverse_mass = 1 / body->mass;
        motion->expected = vec_from(body->velocity);
        start_motion(motion, body, slot, step->seconds);
        Vec move = motion->velocity * step->seconds;
        motion->reach = reach_at(collider_in(physics, body->collider_slot), move);
        index_cover(physics->index, body->collider_slot, motion->reach, move);
    }
}

HOT Vec move_of(const Motion *motion, float seconds)
{
    return motion->velocity * seconds + motion->shift;
}

/* Returns whether any body needed it. */
static bool extend_reaches(const Step *step)
{
    PawlPhysics *physics = step->physics;
    Dynamics *dynamics = step->dynamics;
    bool extended = false;
    for (uint32_t i = 0; i < dynamics->awake_count; i++) {
        Motion *motion = &dynamics->motions[dynamics->awake[i]];
        if (vec_is_within(motion->velocity * step->seconds, 0.5f * CONTACT_MARGIN)) {
            continue;
        }
        uint32_t slot = body_in(physics, dynamics->awake[i])->collider_slot;
        Vec move = vec_within(motion->velocity, vec_all(MAX_SPEED)) * step->seconds;
        Box wanted = reach_at(collider_in(physics, slot), move);
        if (!box_holds(box_grown(motion->reach, 0.5f * CONTACT_MARGIN), wanted)) {
            motion->reach = box_union(motion->reach, wanted);
            index_cover(physics->index, slot, motion->reach, move);
            extended = true;
        }
    }
    return extended;
}

static void solve(const Step *step)
{
    Dynamics *dynamics = step->dynamics;
    for (int round = 1;; round++) {
        dynamics->immovable = (Motion){0};
        pawl_find_contacts(step->physics, step->seconds);
        for (uint32_t i = 0; i < dynamics->awake_count; i++) {
            Island *island = &dynamics->islands[dynamics->awake[i]];
            if (island->count > 0) {
                pawl_solve_island(dynamics, island, step->seconds);
            }
        }
        if (round == MAX_ROUNDS || !extend_reaches(step)) {
            return;
        }
        for (uint32_t i = 0; i < dynamics->awake_count; i++) {
            uint32_t slot = dynamics->awake[i];
            Motion *motion = &dynamics->motions[slot];
            motion->expected = vec_within(motion->velocity, vec_all(MAX_SPEED));
            start_motion(motion, body_in(step->physics, slot), slot, step->seconds);
        }
    }
}

HOT void bear(Motion *motion, uint32_t other_id, float upward, float load)
{
    motion->pressed[upward > 0] |= fabsf(upward) > SHEER_NORMAL_Y;
    if (upward > 0.5f && load > motion->ground_load) {
        motion->ground_load = load;
        motion->ground_id = other_id;
    }
}

/* Notes who rests on what, and keeps the impulses for the next step. */
static void conclude_contacts(const Step *step)
{
    PawlPhysics *physics = step->physics;
    Dynamics *dynamics = step->dynamics;
    ContactRow *kept = physics->tables.contacts->rows;
    for (uint32_t i = 0; i < dynamics->contact_count; i++) {
        const Contact *contact = &dynamics->contacts[i];
        Vec impulse = contact->impulse;
        float load = vec_dot(impulse, contact->normal);
        if (!(load > 0)) {
            continue;
        }
        Island *island = &dynamics->islands[contact->a->island];
        bear(contact->a, contact->other_id, contact->normal[Y], load);
        if (contact->hold == HOLD_NONE) {
            bear(contact->b, ID_MOVING | body_in(physics, contact->body_slot)->collider_slot,
                 -contact->normal[Y], load);
        } else {
            island->obstructed |= contact->normal[Y] <= 0.5f;
            /* Nothing would wake it if a character walked away, or when a slow mover crept on. */
            island->unsteady |= contact->hold != HOLD_STATIC;
        }
        /* The blow of an impact, repeated, would throw the island apart. */
        Vec old = vec_from(contact->old_impulse);
        if (island->struck[is_upright(contact->normal)] && vec_dot(old, contact->normal) < load) {
            impulse = old;
        }
        if (!island->squeezed) {
            *kept++ = (ContactRow){contact->body_slot, contact->other_id,
                                   vec_to(vec_within(impulse, vec_all(MAX_IMPULSE)))};
        }
    }
    physics->tables.contacts->count =
        (uint32_t)(kept - (ContactRow *)physics->tables.contacts->rows);
}

static void move_bodies(const Step *step)
{
    PawlPhysics *physics = step->physics;
    Dynamics *dynamics = step->dynamics;
    for (uint32_t i = 0; i < dynamics->awake_count; i++) {
        Motion *motion = &dynamics->motions[dynamics->awake[i]];
        BodyRow *body = body_in(physics, dynamics->awake[i]);
        ColliderRow *collider = collider_in(physics, body->collider_slot);
        if (motion->frozen) {
            motion->velocity = motion->shift = VEC_ZERO;
        }
        Vec move = move_of(motion, step->seconds);
        if (!vec_is_within(move, UNGUARDED_MOVE)) {
            move = pawl_guard_move(physics, body->collider_slot, move, motion);
        }
        displace(collider, vec_from(collider->centre) + move);
        if (!box_holds(physics->index->leaves[body->collider_slot].box,
                       collider_index_box(collider))) {
            pawl_index_update(physics->index, body->collider_slot);
        }
        body->ground = motion->ground_id == ID_NONE ? (PawlCollider){0}
                                                    : handle_of(physics, motion->ground_id);
    }
}

/* Friction against a wall is no support: it lasts only while something presses the body there. */
HOT bool is_supported(const Motion *motion, const BodyRow *body)
{
    return !motion->frozen && (body->gravity == 0 || motion->pressed[body->gravity > 0]);
}

static void conclude_bodies(const Step *step)
{
    Dynamics *dynamics = step->dynamics;
    for (uint32_t i = 0; i < dynamics->awake_count; i++) {
        Motion *motion = &dynamics->motions[dynamics->awake[i]];
        BodyRow *body = body_in(step->physics, dynamics->awake[i]);
        Island *island = &dynamics->islands[motion->island];
        Vec velocity = vec_within(motion->velocity, vec_all(MAX_SPEED));
        /* Pressed on a wall by its mover, it may hang by a friction that ends when that has gone.
         */
        bool was_carried = !vec_is_zero(motion->carrier);
        Vec carried = motion->carrier = step->movers_move ? carrier_velocity(step, body) : VEC_ZERO;
        if (island->obstructed) {
            carried =
                vec_min(vec_max(velocity, vec_min(carried, VEC_ZERO)), vec_max(carried, VEC_ZERO));
        }
        body->velocity = vec_to(velocity);
        body->carried = vec_to(carried);
        bool still = vec_dot(velocity, velocity) < SLEEP_SPEED * SLEEP_SPEED &&
                     vec_is_within(motion->shift, SLOP) && is_supported(motion, body);
        float before = was_carried || island->unsteady ? 0 : body->still_time;
        body->still_time = still ? pawl_min(before + step->seconds, MAX_SECONDS) : 0;
        island->restless |=
            body->never_sleeps || island->unsteady || body->still_time < SLEEP_AFTER;
    }
    for (uint32_t i = 0; i < dynamics->awake_count; i++) {
        if (!dynamics->islands[dynamics->motions[dynamics->awake[i]].island].restless) {
            BodyRow *body = body_in(step->physics, dynamics->awake[i]);
            body->asleep = true;
            body->velocity = body->carried = pawl_vec3(0, 0, 0);
        }
    }
}

void pawl_physics_step_bodies(PawlPhysics *physics, float seconds)
{
    PAWL_STANDARD_FLOATS;
    if (physics->tables.bodies->count == 0 || !is_step_length(seconds)) {
        return;
    }
    Step step = {physics, physics->dynamics, seconds};
    pawl_index_catch_up(physics->index);
    look_for_disturbances(&step);
    prepare(&step);
    if (step.dynamics->awake_count == 0) {
        physics->tables.contacts->count = 0;
        return;
    }
    solve(&step);
    conclude_contacts(&step);
    move_bodies(&step);
    if (step.dynamics->bounces) {
        pawl_solve_bounces(step.dynamics);
    }
    conclude_bodies(&step);
}
