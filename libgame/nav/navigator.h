/* A world's caches. Nothing in them may change an answer. */
#ifndef PAWL_NAV_NAVIGATOR_H
#define PAWL_NAV_NAVIGATOR_H

#include "field.h"

/* What a body heads for. */
typedef struct Target {
    Field *field; /* swept as far as the body; NULL: there is no route */
    PawlVec2 point;
    float onward; /* metres from there to the goal */
} Target;

/* For a body in `area`: the goal, placed on the mesh, or if that is far off and not `exact`, its
 * hub. Valid until the next call. */
Target pawl_navigator_target(PawlNavigator *navigator, const Mesh *mesh, uint32_t area,
                             PawlVec3 goal, bool exact);

/* Routes to one goal join at corners and then run together, so each area remembers the last way
 * that was traced across it. */
typedef struct Stride {
    const Portal *portal;
    uint32_t stamp;
    PawlVec2 start;
    PawlVec3 end;
} Stride;

typedef struct Trail {
    Stride *strides; /* for each area; those with another stamp are stale */
    uint32_t stamp;
    const Mesh *mesh;
    uint32_t goal_area;
    PawlVec2 goal;
} Trail;

Trail *pawl_navigator_trail(PawlNavigator *navigator, Target target);
const Mesh *pawl_navigator_mesh(const PawlNavigator *navigator, uint32_t body_class);

#endif
