/* Triggers, and the solids that visit them. */
#ifndef PAWL_PHYSICS_OVERLAP_H
#define PAWL_PHYSICS_OVERLAP_H

#include <pawl/physics/collider.h>

PAWL_BEGIN_DECLS

typedef enum PawlOverlapPhase {
    PAWL_OVERLAP_BEGIN,
    PAWL_OVERLAP_STAY,
    PAWL_OVERLAP_END /* also when either has been removed, so a handle may be stale */
} PawlOverlapPhase;

typedef struct PawlOverlapEvent {
    PawlOverlapPhase phase;
    PawlCollider trigger;
    PawlCollider visitor; /* solid, and not static */
} PawlOverlapEvent;

typedef struct PawlOverlapList {
    const PawlOverlapEvent *items;
    size_t count;
} PawlOverlapList;

/* Gives one event for each pair that overlaps or has just stopped, ordered by the visitor's slot
 * and then the trigger's. Both are swept along their displacements, so a visitor that crosses a
 * trigger within one step begins in that step and ends in the next. Colliders may be changed or
 * removed while the list is read; it lasts until the next update or restore. */
PawlOverlapList pawl_physics_update_overlaps(PawlPhysics *physics);
/* The list of the last update; empty after a restore. */
PawlOverlapList pawl_physics_overlap_events(const PawlPhysics *physics);

PAWL_END_DECLS

#endif
