/* What the files that step bodies share. body_step.c describes the method. */
#ifndef PAWL_PHYSICS_DYNAMICS_H
#define PAWL_PHYSICS_DYNAMICS_H

#include "collision/world.h"

#define CONTACT_MARGIN 0.02f
#define SLOP 0.0005f /* shapes that overlap by less only touch */

enum { MAX_NEIGHBOURS = 30 };

/* A cache of the colliders whose broadphase boxes touch this collider's, in slot order. */
typedef struct Neighbours {
    uint32_t count;
    bool known;
    uint32_t ids[MAX_NEIGHBOURS];
} Neighbours;

/* How firmly the other side of a contact resists. When a body is squeezed between two things,
 * the less firm one passes into it. */
typedef enum Firmness {
    FIRMNESS_NONE,
    FIRMNESS_MOVER,
    FIRMNESS_CHARACTER,
    FIRMNESS_STATIC
} Firmness;

/* A body during a step. */
typedef struct SolverBody {
    Vec velocity;
    Vec expected;       /* the velocity predicted when finding contacts */
    Vec carrier;        /* the velocity of the mover under it */
    Vec correction;     /* a move out of overlaps, which adds no speed */
    Box reach;          /* bounds its move in this step, and so its contacts */
    float inverse_mass; /* 0 unless it is awake and movable */
    uint32_t island;    /* union-find parent; once grouped, the island's first body */
    uint32_t ground_id;
    float ground_load;
    uint8_t backing[6]; /* the Firmness behind it when pushed toward -x, -y, -z, +x, +y, +z */
    bool pressed[2];    /* whether a contact pushes it down, and up */
    bool frozen;        /* there was no room for its contacts */
} SolverBody;

typedef struct Contact {
    Vec normal;        /* toward `a` */
    Vec target;        /* the velocity of `a` relative to `b` that needs no impulse */
    Vec impulse;       /* on `a` */
    SolverBody *a, *b; /* `b` is `Dynamics.immovable` unless it is an awake body */
    float mass, friction;
    float depth;
    float approach; /* the speed of closing when the step began */
    float rebound;  /* how much faster than `target` they should part; 0: no bounce */
    PawlVec3 old_impulse;
    uint32_t body_slot, other_id;
    uint8_t firmness; /* a Firmness; FIRMNESS_NONE if `b` is an awake body */
} Contact;

/* Awake bodies joined by contacts. It is stored at the slot of its first body. */
typedef struct Island {
    uint32_t first, count; /* in `Dynamics.order` */
    bool overlapping;
    bool struck[2];  /* it had an impact: a sideways one, and a vertical one */
    bool squeezed;   /* a mover leaves it no room */
    bool obstructed; /* something immovable presses on it other than from below */
    bool unsteady;   /* it touches a character, or a mover on the move */
    bool restless;
} Island;

typedef struct Dynamics {
    SolverBody immovable;
    SolverBody *bodies;     /* by body slot */
    Island *islands;        /* by body slot */
    Neighbours *neighbours; /* by collider slot */
    uint32_t *awake;        /* body slots */
    uint32_t awake_count;
    Contact *contacts;
    Contact **order; /* by island */
    uint32_t contact_count;
    bool bounces;     /* some contact has a rebound */
    uint32_t *waking; /* collider slots */
} Dynamics;

/* Check `arena->failed` afterwards. */
Dynamics *pawl_dynamics_create(const Tables *tables, PawlArena *arena);

bool pawl_any_asleep(const PawlPhysics *physics);
/* Wakes the collider's body, those that it touches along its path, and all that those touch. */
void pawl_wake_around(PawlPhysics *physics, uint32_t slot);
/* Wakes the sleepers that the collider would meet within `box`, and all that those touch. */
void pawl_wake_within(PawlPhysics *physics, uint32_t slot, Box box);

void pawl_forget_changed_neighbours(PawlPhysics *physics);
/* Valid until the next call. */
const uint32_t *pawl_list_neighbours(PawlPhysics *physics, uint32_t slot, uint32_t *count);

/* Fills the contacts of the awake bodies, and the islands that they make. */
void pawl_find_contacts(PawlPhysics *physics, float seconds);
/* Sets the velocities and corrections of an island's bodies. */
void pawl_solve_island(Dynamics *dynamics, Island *island, float seconds);
void pawl_solve_bounces(Dynamics *dynamics);
/* After the bodies have moved, records the contacts that touched, for contact events. */
void pawl_record_contacts(const PawlPhysics *physics);

/* Clips a body's move to its reach and to walls, characters and movers, and its velocity to match.
 */
Vec pawl_clip_body_move(PawlPhysics *physics, uint32_t slot, Vec move, bool movers_move,
                        SolverBody *solver_body);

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
