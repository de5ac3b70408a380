/* Stepping bodies. Contacts are found before bodies meet and hold them to the gap that is left, so
 * they neither tunnel nor sink; impulses are solved island by island until they stop changing. */
#ifndef PAWL_PHYSICS_DYNAMICS_H
#define PAWL_PHYSICS_DYNAMICS_H

#include "world.h"

#define CONTACT_MARGIN 0.02f
#define SLOP 0.0005f /* shapes that overlap by less only touch */

enum { MAX_NEIGHBOURS = 30 };

/* Cached: in slot order, all whose boxes in the broadphase touch this collider's. */
typedef struct Neighbours {
    uint32_t count;
    bool known;
    uint32_t ids[MAX_NEIGHBOURS];
} Neighbours;

/* How firmly something resists. Where a body has no room, the weaker passes into it. */
typedef enum Hold { HOLD_NONE, HOLD_MOVER, HOLD_CHARACTER, HOLD_STATIC } Hold;

/* A body during a step. */
typedef struct Motion {
    Vec velocity;
    Vec expected;       /* the velocity that contacts are looked for with */
    Vec carrier;        /* the velocity of the mover under it */
    Vec shift;          /* out of what it overlaps, which adds no speed */
    Box reach;          /* it stays within this, so it can meet only what reaches in */
    float inverse_mass; /* 0 unless it is awake and movable */
    uint32_t island;    /* a body of the same island; in the end, the first */
    uint32_t ground_id;
    float ground_load;
    uint8_t holds[6]; /* a Hold against being pushed toward -x, -y, -z, +x, +y, +z */
    bool pressed[2];  /* by some contact: downward, and upward */
    bool frozen;      /* there was no room for its contacts */
} Motion;

typedef struct Contact {
    Vec normal;    /* toward `a` */
    Vec target;    /* the velocity of `a`, less that of `b`, at which it needs no impulse */
    Vec impulse;   /* on `a` */
    Motion *a, *b; /* `b` is `Dynamics.immovable` unless both are moved by it */
    float mass, friction;
    float depth;
    float rebound; /* how much faster than `target` they should part; 0: no bounce */
    PawlVec3 old_impulse;
    uint32_t body_slot, other_id;
    uint8_t hold; /* of the other */

} Contact;

/* Kept at the slot of its first body. */
typedef struct Island {
    uint32_t first, count; /* in `Dynamics.order` */
    bool overlapping;
    bool struck[2];  /* something hit something: from the side, and from above or below */
    bool squeezed;   /* a mover leaves it no room */
    bool obstructed; /* something immovable presses on it other than from below */
    bool unsteady;   /* it touches a character, or a mover on the move */
    bool restless;
} Island;

typedef struct Dynamics {
    Motion immovable;
    Motion *motions;        /* by body slot */
    Island *islands;        /* by body slot */
    Neighbours *neighbours; /* by collider slot */
    uint32_t *awake;        /* body slots */
    uint32_t awake_count;
    Contact *contacts;
    Contact **order; /* by island */
    uint32_t contact_count;
    bool bounces;
    uint32_t *waking; /* collider slots */
} Dynamics;

/* Check `arena->failed` afterwards. */
Dynamics *pawl_dynamics_create(const Tables *tables, PawlArena *arena);

bool pawl_any_asleep(const PawlPhysics *physics);
/* Wakes the collider's body, those that it touches along its path, and all that those touch. */
void pawl_wake_around(PawlPhysics *physics, uint32_t slot);
/* The same, for the sleepers that the collider would meet within `box`. */
void pawl_wake_within(PawlPhysics *physics, uint32_t slot, Box box);

void pawl_forget_changed_neighbours(PawlPhysics *physics);
/* Valid until the next call. */
const uint32_t *pawl_list_neighbours(PawlPhysics *physics, uint32_t slot, uint32_t *count);

/* Fills the contacts of the awake bodies, and the islands that they make. */
void pawl_find_contacts(PawlPhysics *physics, float seconds);
/* Sets the velocities and shifts of an island's bodies. */
void pawl_solve_island(Dynamics *dynamics, Island *island, float seconds);
void pawl_solve_bounces(Dynamics *dynamics);

/* What is left of a body's move after its reach, walls and characters; its velocity is cut to
 * match. */
Vec pawl_guard_move(PawlPhysics *physics, uint32_t slot, Vec move, Motion *motion);

HOT const uint32_t *neighbours_of(PawlPhysics *physics, uint32_t slot, uint32_t *count)
{
    const Neighbours *list = &physics->dynamics->neighbours[slot];
    *count = list->count;
    return list->known ? list->ids : pawl_list_neighbours(physics, slot, count);
}

/* The row of a listed neighbour, or NULL if it has gone or does not obstruct `self`. */
HOT const ColliderRow *obstructing(const PawlPhysics *physics, uint32_t id, const ColliderRow *self)
{
    const ColliderRow *row = collider_with(physics, id);
    bool exists =
        !(id & ID_MOVING) || pawl_table_handle(physics->tables.colliders, slot_of(id)).generation;
    return exists && row->role == PAWL_ROLE_SOLID && layers_interact(row, self) ? row : NULL;
}

HOT void body_set_moving(BodyRow *body, Vec velocity)
{
    body->velocity = vec_to(vec_within(velocity, vec_all(MAX_SPEED)));
    body->asleep = false;
    body->still_time = 0;
}

HOT bool is_upright(Vec normal)
{
    return fabsf(normal[Y]) > 0.5f;
}

#endif
