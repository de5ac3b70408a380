/* Solids that code moves, and what rides on them or stands in their way. */
#ifndef PAWL_PHYSICS_MOVER_H
#define PAWL_PHYSICS_MOVER_H

#include <pawl/physics/collider.h>

PAWL_BEGIN_DECLS

/* Puts a collider at `centre`, whatever is there, and adds the move to its displacement. Riders
 * follow, and others are pushed aside, when they next step. Refuses characters and bodies. */
bool pawl_collider_move(PawlPhysics *physics, PawlCollider collider, PawlVec3 centre);
/* How far it has travelled since displacements were cleared. */
PawlVec3 pawl_collider_displacement(const PawlPhysics *physics, PawlCollider collider);
/* Ends a step. Without it, riders would follow the same move again. */
void pawl_physics_clear_displacements(PawlPhysics *physics);

/* What a character or body stood on when it last stepped; null in the air or for other
 * colliders. */
PawlCollider pawl_collider_ground(const PawlPhysics *physics, PawlCollider collider);
/* Whether `rider` stands on `mover`, directly or on others that do. */
bool pawl_collider_rides(const PawlPhysics *physics, PawlCollider rider, PawlCollider mover);

/* Whether moving `mover` to `centre` would press `other` into some further solid: a rider into a
 * ceiling, a bystander into a wall. A rider that a wall would only sweep off is not crushed. */
bool pawl_collider_would_crush(const PawlPhysics *physics, PawlCollider mover, PawlVec3 centre,
                               PawlCollider other);
/* The first solid, not static and on a layer of `mask`, that should keep `mover` from going to
 * `centre`: one in its way that does not ride it, or a rider that would be crushed. Null if
 * none. */
PawlCollider pawl_collider_find_obstacle(const PawlPhysics *physics, PawlCollider mover,
                                         PawlVec3 centre, uint32_t mask);
/* Whether moving `mover` to `centre` would push a body, directly or through others, into something
 * that does not give way. */
bool pawl_collider_would_jam(const PawlPhysics *physics, PawlCollider mover, PawlVec3 centre);

/* The same for a mover that also turns. Only a compound can: for any other shape `yaw` must be 0.
 * It turns the shorter way, by a few degrees a step for exact answers. The calls above keep its
 * yaw. */
typedef struct PawlPlacement {
    PawlVec3 centre;
    float yaw; /* to the left, about the vertical through `centre` */
} PawlPlacement;

bool pawl_mover_move(PawlPhysics *physics, PawlCollider mover, PawlPlacement placement);
bool pawl_mover_teleport(PawlPhysics *physics, PawlCollider mover, PawlPlacement placement);
bool pawl_mover_would_crush(const PawlPhysics *physics, PawlCollider mover, PawlPlacement placement,
                            PawlCollider other);
PawlCollider pawl_mover_find_obstacle(const PawlPhysics *physics, PawlCollider mover,
                                      PawlPlacement placement, uint32_t mask);
bool pawl_mover_would_jam(const PawlPhysics *physics, PawlCollider mover, PawlPlacement placement);

PawlPlacement pawl_collider_placement(const PawlPhysics *physics, PawlCollider collider);
/* How far left a mover has turned since displacements were cleared. For a character or body, how
 * far the mover that it rides has: after its step, add that to the way it faces. */
float pawl_collider_turn(const PawlPhysics *physics, PawlCollider collider);

PAWL_END_DECLS

#endif
