/* Navigation with obstacles: solids that are not brushes, such as crates, doors and lifts.
 *
 * An obstacle is baked exactly as a brush is, so it blocks, and its top is a floor. An overlay is
 * one world's cache of the meshes that result. They follow from the bake and the list of obstacles
 * alone, whatever lists came before, and nothing here allocates after creation. */
#ifndef PAWL_NAV_OVERLAY_H
#define PAWL_NAV_OVERLAY_H

#include "navigator.h"

typedef struct Overlay Overlay;

/* Has no hidden padding, so that it can be a row of state. */
typedef struct NavObstacle {
    PawlVec3 at, size;
    uint32_t id;   /* the caller's */
    uint8_t ramp;  /* PawlRamp */
    bool unsteady; /* it is moving, or round: nothing is routed over its top */
    uint8_t padding[2];
} NavObstacle;

/* As pawl_nav_bake, and keeps what an overlay needs. */
PawlNav *pawl_nav_bake_for_overlays(const PawlNavDesc *desc, PawlError *error);

/* Takes lists of up to `capacity` obstacles, and has room for the areas that `expected` of them
 * make. `baked` must outlive it. */
Overlay *pawl_overlay_create(const PawlNav *baked, uint32_t capacity, uint32_t expected,
                             const PawlAllocator *allocator, PawlError *error);
void pawl_overlay_destroy(Overlay *overlay);

/* Costs only a comparison if the list is the same as the last. */
void pawl_overlay_set(Overlay *overlay, const NavObstacle *obstacles, uint32_t count);
/* For queries about this class, which is baked again now if the obstacles have changed. */
const PawlNav *pawl_overlay_nav(Overlay *overlay, uint32_t body_class);
/* Whether, since the last call, obstacles have been simplified or left out for lack of room. */
bool pawl_overlay_overflowed(Overlay *overlay);

/* The way to the goal from an area of pawl_overlay_nav or, if there is none, to the best place to
 * wait. A body that `pushes` goes on into the obstacle. One on no floor heads straight on. */
Course pawl_overlay_approach(Overlay *overlay, uint32_t body_class, uint32_t area, PawlVec3 feet,
                             PawlVec3 goal, bool pushes);

#endif
