/* A world's caches. Nothing in them may change an answer. */
#ifndef PAWL_NAV_NAVIGATOR_H
#define PAWL_NAV_NAVIGATOR_H

#include "field.h"

/* A goal, placed on one class's mesh. */
typedef struct Target {
    Field *field; /* NULL: the goal is not near any floor */
    PawlVec3 feet;
} Target;

/* Valid until the next call. */
Target pawl_navigator_target(PawlNavigator *navigator, const Mesh *mesh, PawlVec3 goal);
/* As pawl_mesh_locate, but quick near places that were asked about before. */
PawlNavPlace pawl_navigator_locate(PawlNavigator *navigator, const Mesh *mesh, PawlVec3 feet);
const Mesh *pawl_navigator_mesh(const PawlNavigator *navigator, uint32_t body_class);

#endif
