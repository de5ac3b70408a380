#include "dynamics.h"

#include <string.h>

enum { MAX_ITERATIONS = 20, MAX_IDLE_PASSES = 24, BOUNCE_PASSES = 4 };
static const float SETTLED_SPEED = 3e-4f;
static const float SETTLED_SHIFT = 1e-5f;
static const float MAX_SHIFT = 0.5f * CONTACT_MARGIN;

HOT void apply(const Contact *contact, Vec impulse)
{
    contact->a->velocity += impulse * contact->a->inverse_mass;
    contact->b->velocity -= impulse * contact->b->inverse_mass;
}

/* Without rotation a pair has the same mass in every direction, so support and friction are one
 * projection onto the friction cone. Returns the change of velocity on each axis. */
HOT Vec relax(Contact *contact)
{
    Vec excess = contact->a->velocity - contact->b->velocity - contact->target;
    Vec impulse = contact->impulse - excess * contact->mass;
    float support = vec_dot(impulse, contact->normal);
    Vec grip = impulse - contact->normal * support;
    float most = contact->friction * support;
    float squared = vec_dot(grip, grip);
    if (!(support > 0)) {
        impulse = VEC_ZERO;
    } else if (squared > most * most) {
        impulse = contact->normal * support + grip * (most / sqrtf(squared));
    }
    Vec change = impulse - contact->impulse;
    contact->impulse = impulse;
    apply(contact, change);
    return vec_abs(change) * (contact->a->inverse_mass + contact->b->inverse_mass);
}

/* Which of a body's `holds` resists a push along `direction`. */
static int hold_index(Vec direction)
{
    Vec leaning = vec_abs(direction);
    float most = vec_largest(leaning);
    int axis = leaning[Y] == most ? Y : leaning[X] == most ? X : Z;
    return direction[axis] < 0 ? axis : axis + 3;
}

typedef struct Sweep {
    float seconds;
    bool of_shifts; /* otherwise of velocities */
    bool moved, held_more, squeezed;
} Sweep;

HOT void pass_on_hold(Sweep *sweep, uint8_t *hold, uint8_t offered)
{
    if (offered > *hold) {
        *hold = offered;
        sweep->held_more = true;
    }
}

static void enforce_contact(const Contact *contact, Sweep *sweep)
{
    Motion *a = contact->a;
    Motion *b = contact->b;
    Vec *of_a = sweep->of_shifts ? &a->shift : &a->velocity;
    Vec *of_b = sweep->of_shifts ? &b->shift : &b->velocity;
    float tolerance = sweep->of_shifts ? SETTLED_SHIFT : SETTLED_SPEED;
    float lacking = vec_dot(contact->target - a->velocity + b->velocity, contact->normal);
    if (sweep->of_shifts) {
        lacking = pawl_min(lacking, 0) * sweep->seconds + pawl_clamp(contact->depth, 0, MAX_SHIFT) -
                  vec_dot(a->shift - b->shift, contact->normal);
    }
    if (lacking < -tolerance) {
        return;
    }
    int outward = hold_index(contact->normal);
    int inward = (outward + 3) % 6;
    bool is_pair = contact->hold == HOLD_NONE;
    uint8_t hold_a = a->holds[outward];
    uint8_t hold_b = is_pair ? b->holds[inward] : contact->hold;
    pass_on_hold(sweep, &a->holds[inward], hold_b);
    if (is_pair) {
        pass_on_hold(sweep, &b->holds[outward], hold_a);
    }
    if (lacking <= tolerance) {
        return;
    }
    if (!is_pair && (hold_a > hold_b || (hold_a == HOLD_MOVER && hold_b == HOLD_MOVER))) {
        sweep->squeezed = true;
        return;
    }
    float share =
        hold_a == hold_b || !is_pair ? a->inverse_mass * contact->mass : (float)(hold_a < hold_b);
    *of_a += contact->normal * (lacking * share);
    *of_b -= contact->normal * (is_pair ? lacking * (1 - share) : 0);
    sweep->moved = true;
}

/* Meets every contact whatever the masses, where impulses would need hundreds of iterations: a
 * body that rests against something immovable counts as immovable that way for the next. */
static void enforce(Contact **contacts, Island *island, float seconds, bool of_shifts)
{
    uint32_t count = island->count;
    for (uint32_t i = 0; i < count; i++) {
        memset(contacts[i]->a->holds, 0, sizeof contacts[i]->a->holds);
        memset(contacts[i]->b->holds, 0, sizeof contacts[i]->b->holds);
    }
    Sweep sweep = {seconds, of_shifts, .moved = true};
    for (uint32_t pass = 0, idle = 0; sweep.moved && idle < MAX_IDLE_PASSES; pass++) {
        sweep.moved = sweep.held_more = false;
        for (uint32_t i = 0; i < count; i++) {
            enforce_contact(contacts[pass % 2 ? count - 1 - i : i], &sweep);
        }
        idle += !sweep.held_more;
    }
    /* If they cannot all be met, characters and then walls have the last word. */
    for (Hold hold = HOLD_CHARACTER; hold <= HOLD_STATIC && sweep.moved; hold++) {
        for (uint32_t i = 0; i < count; i++) {
            if (contacts[i]->hold == hold) {
                enforce_contact(contacts[i], &sweep);
            }
        }
    }
    island->squeezed |= sweep.squeezed;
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
            change = vec_max(change, relax(contacts[i]));
        }
        settled = all_axes(change <= SETTLED_SPEED);
    }
    if (!settled) {
        enforce(contacts, island, seconds, false);
    }
    if (island->overlapping) {
        enforce(contacts, island, seconds, true);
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
