/* Where bodies wait when no route leads to their goal. A cache, like a navigator. */
#ifndef PAWL_NAV_WAITING_H
#define PAWL_NAV_WAITING_H

#include "navigator.h"

enum { REMEMBERED_WAITS = 256, MOST_OPEN_LINKS = 64 };

/* Shared by all the bodies in one group of areas whose goals are in one cubic metre of one baked
 * area. */
typedef struct WaitSpot {
    const Mesh *mesh; /* NULL: not in use */
    uint32_t group, goal_area;
    PawlVec3 cell; /* its middle */
    PawlVec3 feet;
    bool at_obstacle;
    bool on_brink; /* there is no firm floor to be reached */
} WaitSpot;

/* The links to make for, from one group of areas to another. */
typedef struct LinkChoice {
    const Mesh *mesh; /* NULL: not in use */
    uint32_t group, goal_group;
    uint64_t open, chosen;
} LinkChoice;

typedef struct WaitCache {
    PawlNavigator *navigator; /* over the brushes alone */
    uint32_t *queue;          /* these two have room for every area */
    bool *queued;
    WaitSpot remembered[REMEMBERED_WAITS];
    LinkChoice link_choices[REMEMBERED_WAITS];
} WaitCache;

/* For a body in `area` of `mesh`, which is `baked` with obstacles. Valid until the next call. */
const WaitSpot *pawl_wait_cache_find(WaitCache *waits, const Mesh *baked, Mesh *mesh, uint32_t area,
                                     PawlVec3 goal);
/* As pawl_overlay_links_toward. */
uint64_t pawl_wait_cache_links(WaitCache *waits, Mesh *mesh, uint32_t area, uint32_t goal_area,
                               const PawlNavLink *links, uint64_t open);
/* Drops all that it knows of a mesh that has changed. */
void pawl_wait_cache_forget(WaitCache *waits, Mesh *mesh);

#endif
