/* The contact solver: sequential impulses (projected Gauss-Seidel), warm-started, one island at
 * a time, until the impulses stop changing. An island that does not converge, such as a heavy
 * body on a light one, is finished by shock propagation: a body backed by something immovable
 * counts as immovable in that direction. The same pass moves bodies out of overlaps, as a
 * position correction that adds no speed. Restitution is applied last, after the bodies have
 * moved. */
#include "dynamics.h"

#include <string.h>

enum { MAX_ITERATIONS = 20, MAX_IDLE_PASSES = 24, BOUNCE_PASSES = 4 };
static const float SETTLED_SPEED = 3e-4f;
static const float SETTLED_CORRECTION = 1e-5f;
static const float MAX_CORRECTION = 0.5f * CONTACT_MARGIN;

HOT void apply(const Contact *contact, Vec impulse)
{
    contact->a->velocity += impulse * contact->a->inverse_mass;
    contact->b->velocity -= impulse * contact->b->inverse_mass;
}

/* Without rotation a pair has the same mass in every direction, so support and friction are one
 * projection onto the friction cone. Returns the change of velocity on each axis. */
HOT Vec solve_contact(Contact *contact)
{
    Vec excess = contact->a->velocity - contact->b->velocity - contact->target;
    Vec impulse = contact->impulse - excess * contact->mass;
    float normal_impulse = vec_dot(impulse, contact->normal);
    Vec tangent_impulse = impulse - contact->normal * normal_impulse;
    float most = contact->friction * normal_impulse;
    float squared = vec_dot(tangent_impulse, tangent_impulse);
    if (!(normal_impulse > 0)) {
        impulse = VEC_ZERO;
    } else if (squared > most * most) {
        impulse = contact->normal * normal_impulse + tangent_impulse * (most / sqrtf(squared));
    }
    Vec change = impulse - contact->impulse;
    contact->impulse = impulse;
    apply(contact, change);
    return vec_abs(change) * (contact->a->inverse_mass + contact->b->inverse_mass);
}

/* The entry of a body's `backing` that resists a push along `direction`. */
static int backing_index(Vec direction)
{
    Vec leaning = vec_abs(direction);
    float most = vec_largest(leaning);
    int axis = leaning[Y] == most ? Y : leaning[X] == most ? X : Z;
    return direction[axis] < 0 ? axis : axis + 3;
}

typedef struct ShockPass {
    float seconds;
    bool of_corrections; /* otherwise of velocities */
    bool moved, backing_rose, squeezed;
} ShockPass;

HOT void raise_backing(ShockPass *shock, uint8_t *firmness, uint8_t offered)
{
    if (offered > *firmness) {
        *firmness = offered;
        shock->backing_rose = true;
    }
}

static void propagate_contact(const Contact *contact, ShockPass *shock)
{
    SolverBody *a = contact->a;
    SolverBody *b = contact->b;
    Vec *of_a = shock->of_corrections ? &a->correction : &a->velocity;
    Vec *of_b = shock->of_corrections ? &b->correction : &b->velocity;
    float tolerance = shock->of_corrections ? SETTLED_CORRECTION : SETTLED_SPEED;
    float lacking = vec_dot(contact->target - a->velocity + b->velocity, contact->normal);
    if (shock->of_corrections) {
        lacking = pawl_min(lacking, 0) * shock->seconds +
                  pawl_clamp(contact->depth, 0, MAX_CORRECTION) -
                  vec_dot(a->correction - b->correction, contact->normal);
    }
    if (lacking < -tolerance) {
        return;
    }
    int outward = backing_index(contact->normal);
    int inward = (outward + 3) % 6;
    bool is_pair = contact->firmness == FIRMNESS_NONE;
    uint8_t backing_a = a->backing[outward];
    uint8_t backing_b = is_pair ? b->backing[inward] : contact->firmness;
    raise_backing(shock, &a->backing[inward], backing_b);
    if (is_pair) {
        raise_backing(shock, &b->backing[outward], backing_a);
    }
    if (lacking <= tolerance) {
        return;
    }
    if (!is_pair &&
        (backing_a > backing_b || (backing_a == FIRMNESS_MOVER && backing_b == FIRMNESS_MOVER))) {
        shock->squeezed = true;
        return;
    }
    float share = backing_a == backing_b || !is_pair ? a->inverse_mass * contact->mass
                                                     : (float)(backing_a < backing_b);
    *of_a += contact->normal * (lacking * share);
    *of_b -= contact->normal * (is_pair ? lacking * (1 - share) : 0);
    shock->moved = true;
}

/* Satisfies every contact whatever the masses, where impulses would need hundreds of iterations.
 * Passes run in alternating order, spreading `backing` outward from what is immovable. */
static void propagate_shock(Contact **contacts, Island *island, float seconds, bool of_corrections)
{
    uint32_t count = island->count;
    for (uint32_t i = 0; i < count; i++) {
        memset(contacts[i]->a->backing, 0, sizeof contacts[i]->a->backing);
        memset(contacts[i]->b->backing, 0, sizeof contacts[i]->b->backing);
    }
    ShockPass shock = {seconds, of_corrections, .moved = true};
    for (uint32_t pass = 0, idle = 0; shock.moved && idle < MAX_IDLE_PASSES; pass++) {
        shock.moved = shock.backing_rose = false;
        for (uint32_t i = 0; i < count; i++) {
            propagate_contact(contacts[pass % 2 ? count - 1 - i : i], &shock);
        }
        idle += !shock.backing_rose;
    }
    /* If some are still violated, solve characters' contacts and then walls' last, so that those
     * hold. */
    for (Firmness firmness = FIRMNESS_CHARACTER; firmness <= FIRMNESS_STATIC && shock.moved;
         firmness++) {
        for (uint32_t i = 0; i < count; i++) {
            if (contacts[i]->firmness == firmness) {
                propagate_contact(contacts[i], &shock);
            }
        }
    }
    island->squeezed |= shock.squeezed;
}

void pawl_solve_island(Dynamics *dynamics, Island *island, float seconds)
{
    Contact **contacts = dynamics->order + island->first;
    for (uint32_t i = 0; i < island->count; i++) {
        contacts[i]->impulse = vec_from(contacts[i]->old_impulse);
        apply(contacts[i], contacts[i]->impulse);
    }
    bool settled = false;
    for (int iteration = 0; iteration < MAX_ITERATIONS && !settled; iteration++) {
        Vec change = VEC_ZERO;
        for (uint32_t i = 0; i < island->count; i++) {
            change = vec_max(change, solve_contact(contacts[i]));
        }
        settled = all_axes(change <= SETTLED_SPEED);
    }
    if (!settled) {
        propagate_shock(contacts, island, seconds, false);
    }
    if (island->overlapping) {
        propagate_shock(contacts, island, seconds, true);
    }
}

void pawl_solve_bounces(Dynamics *dynamics)
{
    for (int pass = 0; pass < BOUNCE_PASSES; pass++) {
        for (uint32_t i = 0; i < dynamics->contact_count; i++) {
            const Contact *contact = &dynamics->contacts[i];
            if (contact->rebound > 0 && !vec_is_zero(contact->impulse)) {
                Vec excess = contact->a->velocity - contact->b->velocity - contact->target;
                float lacking = contact->rebound - vec_dot(excess, contact->normal);
                apply(contact, contact->normal * (pawl_max(lacking, 0) * contact->mass));
            }
        }
    }
}
