/* One step of the bodies, by semi-implicit Euler with speculative contacts:
 *
 * - wake the sleepers that something moving will meet;
 * - apply gravity, and bound each body's move by a box, its reach;
 * - find contacts within the reaches (contacts.c) and solve each island (solver.c), again with
 *   larger reaches if an impact throws a body out of its own;
 * - move the bodies, sweeping them against walls (continuous.c);
 * - apply restitution, and put to sleep the islands that have been still. */
#include "dynamics.h"

/* How often a step may be solved, as impacts enlarge the bodies' reaches. */
enum { MAX_ROUNDS = 4 };
static const float UNSWEPT_MOVE = 0.2f * SLOP;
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
        dynamics->bodies = pawl_arena_alloc(arena, bodies, sizeof(SolverBody));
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

/* Wakes the sleepers in the path of anything that is moving. */
static void wake_disturbed(Step *step)
{
    PawlPhysics *physics = step->physics;
    bool sleepers = pawl_any_asleep(physics);
    for (uint32_t slot = 0; slot < physics->tables.colliders->count; slot++) {
        const ColliderRow *row = collider_in(physics, slot);
        Vec motion = VEC_ZERO;
        bool turns = false;
        if (row->driver == DRIVER_BODY) {
            const BodyRow *body = body_in(physics, row->driver_slot);
            if (!sleepers || body->still_time > 0) {
                continue;
            }
            motion = vec_from(body->velocity) * step->seconds;
        } else if (row->driver == DRIVER_CODE) {
            motion = -vec_from(row->displacement);
            turns = collider_move(physics, row).yaw != 0;
            step->movers_move |= turns || !vec_is_zero(motion);
        } else {
            motion = pending_carry(physics, row);
            broadphase_cover(physics->broadphase, slot, box_swept(collider_box(row), motion),
                             motion);
        }
        if (sleepers && is_live(row->generation) && (turns || !vec_is_zero(motion))) {
            pawl_wake_within(physics, slot, box_swept(collider_box(row), motion));
        }
    }
}

/* The velocity of the mover at the bottom of what a body stands on. */
static Vec carrier_velocity(const Step *step, const BodyRow *body)
{
    const PawlPhysics *physics = step->physics;
    SolverBody *bodies = step->dynamics->bodies;
    const BodyRow *first = body_in(physics, 0);
    const BodyRow *asker = body;
    for (uint32_t links = 0; links < physics->tables.bodies->count; links++) {
        const ColliderRow *ground = moving_collider(physics, body->ground);
        if (!ground || ground->role != PAWL_ROLE_SOLID) {
            break;
        }
        if (ground->driver != DRIVER_BODY) {
            const ColliderRow *own = collider_in(physics, body->collider_slot);
            Vec start = vec_from(own->centre) - vec_from(own->displacement);
            Vec move = ground->driver == DRIVER_CODE ? displacement_at(physics, ground, start)
                                                     : pending_carry(physics, ground);
            return vec_within(move / step->seconds, vec_all(MAX_SPEED));
        }
        body = body_in(physics, ground->driver_slot);
        if (body < asker) {
            return bodies[body - first].inverse_mass > 0 ? bodies[body - first].carrier : VEC_ZERO;
        }
    }
    return VEC_ZERO;
}

HOT Box reach_at(const ColliderRow *collider, Vec motion)
{
    return box_grown(box_swept(collider_box(collider), motion), CONTACT_MARGIN);
}

HOT void start_solver_body(SolverBody *solver_body, const BodyRow *body, uint32_t slot,
                           float seconds)
{
    solver_body->velocity = vec_from(body->velocity) - VEC_UP * (body->gravity * seconds);
    solver_body->correction = VEC_ZERO;
    solver_body->island = slot;
    solver_body->ground_id = ID_NONE;
    solver_body->ground_load = 0;
    solver_body->pressed[0] = solver_body->pressed[1] = solver_body->frozen = false;
}

static void prepare(const Step *step)
{
    PawlPhysics *physics = step->physics;
    Dynamics *dynamics = step->dynamics;
    dynamics->awake_count = 0;
    for (uint32_t slot = 0; slot < physics->tables.bodies->count; slot++) {
        BodyRow *body = body_in(physics, slot);
        SolverBody *solver_body = &dynamics->bodies[slot];
        if (!is_live(body->generation) || body->asleep || body->mass == 0) {
            solver_body->inverse_mass = 0;
            continue;
        }
        dynamics->awake[dynamics->awake_count++] = slot;
        /* A rider takes on its mover's change of velocity at once; friction would lag. */
        solver_body->carrier = step->movers_move ? carrier_velocity(step, body) : VEC_ZERO;
        Vec change = solver_body->carrier - vec_from(body->carried);
        if (!vec_is_zero(change)) {
            body->velocity =
                vec_to(vec_within(vec_from(body->velocity) + change, vec_all(MAX_SPEED)));
        }
        solver_body->inverse_mass = 1 / body->mass;
        solver_body->expected = vec_from(body->velocity);
        start_solver_body(solver_body, body, slot, step->seconds);
        Vec move = solver_body->velocity * step->seconds;
        solver_body->reach = reach_at(collider_in(physics, body->collider_slot), move);
        broadphase_cover(physics->broadphase, body->collider_slot, solver_body->reach, move);
    }
}

HOT Vec move_of(const SolverBody *solver_body, float seconds)
{
    return solver_body->velocity * seconds + solver_body->correction;
}

/* Enlarges the reach of each body whose solved velocity would leave it. Returns whether any did. */
static bool extend_reaches(const Step *step)
{
    PawlPhysics *physics = step->physics;
    Dynamics *dynamics = step->dynamics;
    bool extended = false;
    for (uint32_t i = 0; i < dynamics->awake_count; i++) {
        SolverBody *solver_body = &dynamics->bodies[dynamics->awake[i]];
        if (vec_is_within(solver_body->velocity * step->seconds, 0.5f * CONTACT_MARGIN)) {
            continue;
        }
        uint32_t slot = body_in(physics, dynamics->awake[i])->collider_slot;
        Vec move = vec_within(solver_body->velocity, vec_all(MAX_SPEED)) * step->seconds;
        Box wanted = reach_at(collider_in(physics, slot), move);
        if (!box_holds(box_grown(solver_body->reach, 0.5f * CONTACT_MARGIN), wanted)) {
            solver_body->reach = box_union(solver_body->reach, wanted);
            broadphase_cover(physics->broadphase, slot, solver_body->reach, move);
            extended = true;
        }
    }
    return extended;
}

static void solve(const Step *step)
{
    Dynamics *dynamics = step->dynamics;
    for (int round = 1;; round++) {
        dynamics->immovable = (SolverBody){0};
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
            SolverBody *solver_body = &dynamics->bodies[slot];
            solver_body->expected = vec_within(solver_body->velocity, vec_all(MAX_SPEED));
            start_solver_body(solver_body, body_in(step->physics, slot), slot, step->seconds);
        }
    }
}

HOT void note_support(SolverBody *solver_body, uint32_t other_id, float upward, float load)
{
    solver_body->pressed[upward > 0] |= fabsf(upward) > SHEER_NORMAL_Y;
    if (upward > 0.5f && load > solver_body->ground_load) {
        solver_body->ground_load = load;
        solver_body->ground_id = other_id;
    }
}

/* Records what each body rests on, and stores the impulses to warm-start the next step. */
static void store_contacts(const Step *step)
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
        note_support(contact->a, contact->other_id, contact->normal[Y], load);
        if (contact->firmness == FIRMNESS_NONE) {
            note_support(contact->b,
                         ID_MOVING | body_in(physics, contact->body_slot)->collider_slot,
                         -contact->normal[Y], load);
        } else {
            island->obstructed |= contact->normal[Y] <= 0.5f;
            /* It must stay awake: a character leaving or a slow mover would not wake it. */
            island->unsteady |= contact->firmness != FIRMNESS_STATIC;
        }
        /* Warm-starting with an impact's impulse would throw the island apart. */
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
        SolverBody *solver_body = &dynamics->bodies[dynamics->awake[i]];
        BodyRow *body = body_in(physics, dynamics->awake[i]);
        ColliderRow *collider = collider_in(physics, body->collider_slot);
        if (solver_body->frozen) {
            solver_body->velocity = solver_body->correction = VEC_ZERO;
        }
        Vec move = move_of(solver_body, step->seconds);
        if (!vec_is_within(move, UNSWEPT_MOVE)) {
            move = pawl_clip_body_move(physics, body->collider_slot, move, step->movers_move,
                                       solver_body);
        }
        displace(collider, vec_from(collider->centre) + move);
        if (!box_holds(physics->broadphase->proxies[body->collider_slot].box,
                       collider_broadphase_box(collider))) {
            pawl_broadphase_update(physics->broadphase, body->collider_slot);
        }
        body->ground = solver_body->ground_id == ID_NONE
                           ? (PawlCollider){0}
                           : handle_of(physics, solver_body->ground_id);
    }
}

/* Whether a contact holds it up against gravity. Friction on a wall does not count, since it
 * lasts only while something presses the body there. */
HOT bool is_supported(const SolverBody *solver_body, const BodyRow *body)
{
    return !solver_body->frozen && (body->gravity == 0 || solver_body->pressed[body->gravity > 0]);
}

static void store_bodies(const Step *step)
{
    Dynamics *dynamics = step->dynamics;
    for (uint32_t i = 0; i < dynamics->awake_count; i++) {
        SolverBody *solver_body = &dynamics->bodies[dynamics->awake[i]];
        BodyRow *body = body_in(step->physics, dynamics->awake[i]);
        Island *island = &dynamics->islands[solver_body->island];
        Vec velocity = vec_within(solver_body->velocity, vec_all(MAX_SPEED));
        /* A carried body restarts its sleep timer: friction on a wall may hold it only while the
         * mover presses it there. */
        bool was_carried = !vec_is_zero(solver_body->carrier);
        Vec carried = solver_body->carrier =
            step->movers_move ? carrier_velocity(step, body) : VEC_ZERO;
        if (island->obstructed) {
            carried =
                vec_min(vec_max(velocity, vec_min(carried, VEC_ZERO)), vec_max(carried, VEC_ZERO));
        }
        body->velocity = vec_to(velocity);
        body->carried = vec_to(carried);
        bool still = vec_dot(velocity, velocity) < SLEEP_SPEED * SLEEP_SPEED &&
                     vec_is_within(solver_body->correction, SLOP) &&
                     is_supported(solver_body, body);
        float before = was_carried || island->unsteady ? 0 : body->still_time;
        body->still_time = still ? pawl_min(before + step->seconds, MAX_SECONDS) : 0;
        island->restless |=
            body->never_sleeps || island->unsteady || body->still_time < SLEEP_AFTER;
    }
    for (uint32_t i = 0; i < dynamics->awake_count; i++) {
        if (!dynamics->islands[dynamics->bodies[dynamics->awake[i]].island].restless) {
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
    pawl_broadphase_flush(physics->broadphase);
    wake_disturbed(&step);
    prepare(&step);
    if (step.dynamics->awake_count == 0) {
        physics->tables.contacts->count = 0;
        return;
    }
    solve(&step);
    store_contacts(&step);
    move_bodies(&step);
    if (physics->tables.contact_pairs) {
        pawl_record_contacts(physics);
    }
    if (step.dynamics->bounces) {
        pawl_solve_bounces(step.dynamics);
    }
    store_bodies(&step);
}
