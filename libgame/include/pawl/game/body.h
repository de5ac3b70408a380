/* Entities that physics moves, and what they hit.
 *
 *     PawlBodyDesc ball = pawl_body_desc(pawl_shape_sphere(0.4f), def->at);
 *     ball.restitution = 0.8f;
 *     pawl_entity_add_body(sim, entity, &ball);                in a kind's spawn function
 *
 *     pawl_kinds_add_event(kinds, &pawl_contact_event);        once
 *     PAWL_EACH_EVENT (contact, sim, pawl_contact_event) { ...contact->speed... }
 *
 * A body or character added to pawl_sim_physics with an entity as its owner becomes that entity's
 * collider too, unless it has one. Every collider that an entity owns goes when the entity does. */
#ifndef PAWL_GAME_BODY_H
#define PAWL_GAME_BODY_H

#include <pawl/game/event.h>
#include <pawl/physics/body.h>
#include <pawl/physics/contact.h>

PAWL_BEGIN_DECLS

/* Replaces the entity's collider with a body that it owns. The entity's position, view, teleports
 * and shoves are then the body's. Returns a null handle, and changes nothing, if the entity is
 * stale, the description is wrong or there is no room. */
PawlBody pawl_entity_add_body(PawlSim *sim, PawlEntity entity, const PawlBodyDesc *desc);
/* For the pawl_body_* functions. Null unless the entity's collider is a body's. */
PawlBody pawl_entity_body(const PawlSim *sim, PawlEntity entity);

/* A body has begun or stopped touching something. */
typedef struct PawlContact {
    PawlEntity entity; /* a body's owner; for a mechanism, its own entity. May be gone already */
    PawlEntity other;  /* null for a brush, or a collider that no entity owns */
    const PawlBrush *brush; /* NULL unless the other is one */
    PawlVec3 point;         /* where they met */
    PawlVec3 normal;        /* there, pointing toward `entity` */
    float speed;            /* at which they closed along the normal; 0 at the end */
    PawlContactPhase phase;
} PawlContact;

/* One for each pair, in the TOUCH phase. Touching pairs are state and cost time, so they are kept
 * only if the game adds this event with pawl_kinds_add_event, or has a mechanism with `contact`. */
PAWL_DECLARE_EVENT(pawl_contact_event, PawlContact);

PAWL_END_DECLS

#endif
