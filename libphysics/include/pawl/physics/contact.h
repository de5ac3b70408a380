/* What bodies hit, and when they leave it.
 *
 *     physics = pawl_physics_create(&(PawlPhysicsDesc){.reports_contacts = true}, &error);
 *     ...
 *     PawlContactList contacts = pawl_physics_update_contacts(physics);
 *     for (size_t i = 0; i < contacts.count; i++) {
 *         if (contacts.items[i].speed > 1) { ...a thud at contacts.items[i].point... }
 *     } */
#ifndef PAWL_PHYSICS_CONTACT_H
#define PAWL_PHYSICS_CONTACT_H

#include <pawl/physics/collider.h>

PAWL_BEGIN_DECLS

typedef enum PawlContactPhase {
    PAWL_CONTACT_BEGIN, /* one has hit, pushed or come to rest on the other */
    PAWL_CONTACT_END    /* they are 1 cm apart, no longer collide, or one has been removed */
} PawlContactPhase;

typedef struct PawlContactEvent {
    PawlContactPhase phase;
    PawlCollider body;  /* a body's collider; of two bodies, the one with the lower index */
    PawlCollider other; /* a static, mover, character or body */
    PawlHandle body_owner, other_owner; /* as when they met, so known after a removal */
    PawlVec3 point;                     /* where they met, on the body's surface */
    PawlVec3 normal;                    /* there, pointing toward the body */
    float speed;                        /* at which they closed along the normal; 0 at the end */
} PawlContactEvent;

typedef struct PawlContactList {
    const PawlContactEvent *items;
    size_t count;
} PawlContactList;

/* Call it once a step, after bodies and characters have moved. Gives the pairs that have begun or
 * stopped touching since the last call, ordered by `body` and then `other`, statics first. The list
 * is empty unless the world was created with `reports_contacts`. A bounce begins in one call and
 * ends in the next. Sleeping, waking and restoring give no event. The world may be changed while
 * the list is read; it lasts until the next update. */
PawlContactList pawl_physics_update_contacts(PawlPhysics *physics);

PAWL_END_DECLS

#endif
