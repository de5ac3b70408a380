/* Where bodies wait when no route leads to their goal. A cache, like a navigator. */
#ifndef PAWL_NAV_APPROACH_H
#define PAWL_NAV_APPROACH_H

#include "navigator.h"

enum { REMEMBERED_WAITS = 256 };

/* It serves every body of one group whose goal is in one cubic metre of one baked area. */
typedef struct Wait {
    const Mesh *mesh; /* NULL: not in use */
    uint32_t group, goal_area;
    PawlVec3 cell; /* its middle */
    PawlVec3 feet;
    bool at_obstacle;
    bool on_brink; /* there is no firm floor to be reached */
} Wait;

typedef struct Waits {
    PawlNavigator *navigator; /* over the brushes alone */
    uint32_t *queue;          /* these two have room for every area */
    bool *queued;
    Wait remembered[REMEMBERED_WAITS];
} Waits;

/* For a body in `area` of `mesh`, which is `baked` with obstacles. Valid until the next call. */
const Wait *pawl_waits_find(Waits *waits, const Mesh *baked, const Mesh *mesh, uint32_t area,
                            PawlVec3 goal);
/* Drops all that it knows of a mesh that has changed. */
void pawl_waits_forget(Waits *waits, const Mesh *mesh);

#endif
