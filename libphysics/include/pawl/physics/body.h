/* Bodies that fall, slide, bounce, stack and sleep, but never rotate. Calls given a stale handle,
 * or a number that is not finite, return false and change nothing. */
#ifndef PAWL_PHYSICS_BODY_H
#define PAWL_PHYSICS_BODY_H

#include <pawl/physics/collider.h>

PAWL_BEGIN_DECLS

#define PAWL_BODY_TABLE "body"

/* Laid out as a PawlHandle into PAWL_BODY_TABLE. */
typedef struct PawlBody {
    uint32_t index;
    uint32_t generation;
} PawlBody;

/* Start from pawl_body_desc(), whose values are in brackets. Zero means zero. */
typedef struct PawlBodyDesc {
    PawlColliderDesc collider; /* a box, sphere or capsule */
    PawlVec3 velocity;
    float mass;        /* [1] 0 or less is immovable */
    float friction;    /* [0.6] two bodies use the geometric mean; against all else, its own */
    float restitution; /* [0] two bodies use the larger; nothing bounces under 1 m/s */
    float gravity;     /* [22] */
    bool never_sleeps; /* otherwise a group asleep is skipped until it is disturbed */
} PawlBodyDesc;

typedef struct PawlBodyState {
    PawlCollider collider;
    PawlVec3 centre;
    PawlVec3 velocity;
    PawlCollider ground; /* null in the air */
    float mass;
    bool asleep; /* it and every body that it touches stayed under 0.08 m/s for 0.5 s */
} PawlBodyState;

PawlBodyDesc pawl_body_desc(PawlShape shape, PawlVec3 centre);

/* Also adds its collider. Returns a null handle if the description is wrong or the world is
 * full. */
PawlBody pawl_body_add(PawlPhysics *physics, const PawlBodyDesc *desc, PawlError *error);
bool pawl_body_remove(PawlPhysics *physics, PawlBody body);
/* All zeros for a stale handle. */
PawlBodyState pawl_body_state(const PawlPhysics *physics, PawlBody body);
PawlCollider pawl_body_collider(const PawlPhysics *physics, PawlBody body);
/* Null unless the collider is a body's. */
PawlBody pawl_collider_body(const PawlPhysics *physics, PawlCollider collider);

/* Both wake the body. */
bool pawl_body_set_velocity(PawlPhysics *physics, PawlBody body, PawlVec3 velocity);
bool pawl_body_apply_impulse(PawlPhysics *physics, PawlBody body, PawlVec3 impulse);

/* Moves every body. Characters stop bodies but are not moved by them. */
void pawl_physics_step_bodies(PawlPhysics *physics, float seconds);

PAWL_END_DECLS

#endif
