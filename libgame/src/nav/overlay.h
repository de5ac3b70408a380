/* Navigation with obstacles: solids that are not brushes, such as crates, doors and lifts.
 *
 * An obstacle is baked exactly as a brush is, so it blocks, and its top is a floor. An overlay is
 * one world's cache of the meshes that result. Its answers follow from the bake and the list of
 * obstacles alone, whatever lists came before; only the numbers of its areas do not. Nothing here
 * allocates after creation. */
#ifndef PAWL_NAV_OVERLAY_H
#define PAWL_NAV_OVERLAY_H

#include "navigator.h"

#include <pawl/physics/compound.h>

typedef struct Overlay Overlay;

/* Has no hidden padding, so that it can be a row of state. */
typedef struct NavObstacle {
    PawlVec3 at, size;
    uint32_t id; /* below the overlay's capacity, and above that of the one before it in a list */
    uint32_t compound; /* 1 + its index: then `at` is its pivot and `size` a box about that; or 0 */
    float yaw;         /* of a compound */
    uint8_t ramp;      /* PawlRamp */
    bool unsteady;     /* it is moving, or round: nothing is routed over its top */
    uint8_t padding[2];
} NavObstacle;

/* As pawl_nav_bake, and keeps what an overlay needs. */
PawlNav *pawl_nav_bake_for_overlays(const PawlNavDesc *desc, PawlError *error);

typedef struct OverlayDesc {
    const PawlNav *baked;         /* must outlive the overlay */
    const NavObstacle *obstacles; /* to start with */
    uint32_t count;
    uint32_t spare;                    /* how many more to leave room for */
    uint32_t capacity;                 /* the length of the longest list */
    const PawlCompoundDesc *compounds; /* must outlive the overlay */
    uint32_t compound_count;
    const PawlAllocator *allocator;
    uint32_t more_goals; /* that every class may head for at once, beyond the usual few */
} OverlayDesc;

Overlay *pawl_overlay_create(const OverlayDesc *desc, PawlError *error);
void pawl_overlay_destroy(Overlay *overlay);

/* Call it once in each step. Bakes again round those that differ from the last list. One with a bad
 * id is ignored. False if the list has changed, and obstacles were simplified or left out for lack
 * of room. */
bool pawl_overlay_set(Overlay *overlay, const NavObstacle *obstacles, uint32_t count);
/* The floors with the obstacles; NULL for a NULL overlay. */
const PawlNav *pawl_overlay_nav(const Overlay *overlay);

/* The way to the goal from an area of pawl_overlay_nav or, if there is none, to the best place to
 * wait. A body that `pushes` goes on into the obstacle. One on no floor heads straight on. */
Course pawl_overlay_approach(Overlay *overlay, uint32_t body_class, uint32_t area, PawlVec3 feet,
                             PawlVec3 goal, bool pushes);

/* For a stranded body: those of the links that it can walk to, and that lead on to the goal by the
 * fewest more. Links are bits, `open` has those that can be taken, and a class always gives the
 * same array. */
uint64_t pawl_overlay_links_toward(Overlay *overlay, uint32_t body_class, uint32_t area,
                                   PawlVec3 goal, const PawlNavLink *links, uint64_t open);

/* The work done since creation. */
typedef struct OverlayStats {
    uint64_t areas_changed; /* removed, added or given other portals */
    uint64_t areas_swept;
} OverlayStats;

OverlayStats pawl_overlay_stats(const Overlay *overlay);

#endif
