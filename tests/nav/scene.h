/* Brushes for navigation tests, and a bake of them for one class. */
#ifndef TEST_NAV_SCENE_H
#define TEST_NAV_SCENE_H

#include "support.h"

#include <pawl/game/nav.h>

enum { MAX_SCENE_BRUSHES = 256 };

typedef struct Scene {
    PawlBrush brushes[MAX_SCENE_BRUSHES];
    size_t count;
    PawlNavLink links[4];
    uint32_t link_count;
    PawlNav *nav;
    PawlNavigator *navigator;
} Scene;

/* By its extents, axis by axis. */
PawlBrush *scene_box(Scene *scene, float x0, float x1, float y0, float y1, float z0, float z1);
/* A floor whose top is at 0, reaching `half` from the origin, with walls 9 m high. */
void scene_room(Scene *scene, float half);
/* A wall across such a room at z = 0, with a doorway. */
void scene_doorway(Scene *scene, float half, float middle, float width, float thickness);
/* A room of 12 m with boxes at random. Sides are multiples of 0.25 m and heights of 0.3 m. With
 * `storeys` they are steps, slabs and beams; without, all are too tall to climb. */
void scene_clutter(Scene *scene, PawlRandom *random, int count, bool storeys);

PawlNavClass person(void);
PawlNavClass capsule(float radius, float height);

/* Replaces any earlier bake. */
void scene_bake(Scene *scene, PawlNavClass body);
PawlNavRoute scene_route(Scene *scene, PawlVec3 from, PawlVec3 to);
void scene_free(Scene *scene);

#endif
