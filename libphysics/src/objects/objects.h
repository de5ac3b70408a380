#ifndef PAWL_PHYSICS_OBJECTS_H
#define PAWL_PHYSICS_OBJECTS_H

#include "collision/world.h"

/* Adds a collider, and its character or body if it has one. Returns the handle of that, or else of
 * the collider; a null one on failure. */
PawlHandle pawl_physics_add(PawlPhysics *physics, const PawlColliderDesc *desc, Driver driver,
                            PawlError *error);
/* Calls the world's `on_owner`, unless the handle is null. Its rows must be complete. */
void pawl_announce_owner(const PawlPhysics *physics, PawlCollider collider, PawlHandle previous);

/* The placement at `centre` with the yaw that the collider has. */
PawlPlacement pawl_placement_at(const PawlPhysics *physics, PawlCollider collider, PawlVec3 centre);
/* Writes the move that takes a collider to `placement`, and returns its row. NULL if either is
 * wrong. */
ColliderRow *pawl_plan_move(const PawlPhysics *physics, PawlCollider mover, PawlPlacement placement,
                            Move *move);
/* A box around all that the collider would pass through. */
Box pawl_move_box(const PawlPhysics *physics, const ColliderRow *row, Move move);

#endif
