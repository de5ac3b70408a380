#ifndef PAWL_PHYSICS_OBJECTS_H
#define PAWL_PHYSICS_OBJECTS_H

#include "collision/world.h"

/* Adds a collider, and its character or body if it has one. Returns the handle of that, or else of
 * the collider; a null one on failure. */
PawlHandle pawl_physics_add(PawlPhysics *physics, const PawlColliderDesc *desc, Driver driver,
                            PawlError *error);
/* Calls the world's `on_owner`, unless the handle is null. Its rows must be complete. */
void pawl_announce_owner(const PawlPhysics *physics, PawlCollider collider, PawlHandle previous);

#endif
