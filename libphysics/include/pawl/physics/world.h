/* A physics world, and the static geometry that worlds share. */
#ifndef PAWL_PHYSICS_WORLD_H
#define PAWL_PHYSICS_WORLD_H

#include <pawl/core/state.h>
#include <pawl/physics/collider.h>
#include <pawl/physics/compound.h>

PAWL_BEGIN_DECLS

/* Solid colliders that never change. They are content, not state, and any number of worlds on any
 * threads may use one set. */
typedef struct PawlStatics PawlStatics;

/* Keeps no pointer into `descs`. Returns NULL, naming the collider, if one is wrong or not
 * solid. */
PawlStatics *pawl_statics_create(const PawlColliderDesc *descs, uint32_t count,
                                 const PawlAllocator *allocator, PawlError *error);
void pawl_statics_destroy(PawlStatics *statics);
uint32_t pawl_statics_count(const PawlStatics *statics);

#define PAWL_USUAL_CONTACTS(bodies) (8 * (bodies) + 256)
#define PAWL_USUAL_OVERLAPS(colliders) (4 * (colliders) + 256)

typedef struct PawlPhysicsDesc {
    const PawlStatics *statics; /* must outlive the world; NULL: none */
    PawlState *state;           /* receives the tables and must outlive the world; NULL: its own */
    const char *owner_table;    /* the pooled table that owners point into; NULL: unchecked */
    uint32_t max_colliders;     /* not static, characters' and bodies' included; 0: 1024 */
    uint32_t max_characters;    /* 0: max_colliders */
    uint32_t max_bodies;        /* 0: max_colliders */
    uint32_t max_contacts;      /* of bodies; 0: PAWL_USUAL_CONTACTS */
    uint32_t max_overlaps;      /* pairs of trigger and visitor; 0: PAWL_USUAL_OVERLAPS */
    const PawlAllocator *allocator; /* NULL: the C heap */
    uint32_t first_visitors; /* layers whose visitors keep their pairs if `max_overlaps` runs out */
    /* Keeps, as state, up to `max_contacts` pairs that touch. Then call
     * pawl_physics_update_contacts in every step. */
    bool reports_contacts;
    /* Called when a collider has been added or given another owner; may be NULL. */
    void (*on_owner)(void *user, PawlCollider collider, PawlHandle previous_owner);
    void *user;
    const PawlCompounds *compounds; /* must outlive the world; NULL: none */
} PawlPhysicsDesc;

/* Allocates all the world will need, so stepping never does. Returns NULL on failure, after which a
 * block passed in is fit only to be destroyed. One thread at a time may use a world, even for
 * queries, which refresh caches. */
PawlPhysics *pawl_physics_create(const PawlPhysicsDesc *desc, PawlError *error);
void pawl_physics_destroy(PawlPhysics *physics);

/* The block to clone, copy, hash and save. */
PawlState *pawl_physics_state(const PawlPhysics *physics);
/* How often a capacity has run out since the world was created. */
uint32_t pawl_physics_refusals(const PawlPhysics *physics);
/* False if one has, with a message that names it. */
bool pawl_physics_check_refusals(const PawlPhysics *physics, PawlError *error);

/* Does the broadphase's pending work now. Queries are right without it, but would do that work. */
void pawl_physics_reindex(PawlPhysics *physics);

PAWL_END_DECLS

#endif
