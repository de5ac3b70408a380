/* The areas of a bake as a graph, for planning over them without knowing how they are stored. This
 * adds to <pawl/game/nav.h>, which counts and locates them. Classes and areas must exist. */
#ifndef PAWL_NAV_AREAS_H
#define PAWL_NAV_AREAS_H

#include "util/floor.h"

#include <pawl/game/nav.h>

typedef struct AreaInfo {
    const Floor *floor; /* where the middle of a body's feet can be */
    uint32_t group;     /* shared by the areas that are joined by walking; below the area count */
    bool brink;         /* the body overhangs a drop */
} AreaInfo;

AreaInfo pawl_nav_area_info(const PawlNav *nav, uint32_t body_class, uint32_t area);

/* Calls `visit`, in ascending order, with each area whose bounds touch `bounds`. */
void pawl_nav_visit_areas(const PawlNav *nav, uint32_t body_class, PawlBounds bounds,
                          void (*visit)(void *user, uint32_t area), void *user);

/* Visits the areas that a body can walk or drop into from one:
 *
 *     for (Neighbours next = pawl_nav_neighbours(nav, 0, area); pawl_neighbours_next(&next);) */
typedef struct Neighbours {
    uint32_t area;
    bool two_way; /* otherwise it is a drop */

    /* Private. */
    const struct Portal *portal;
    const struct Area *from;
    uint32_t visited;
} Neighbours;

Neighbours pawl_nav_neighbours(const PawlNav *nav, uint32_t body_class, uint32_t area);
bool pawl_neighbours_next(Neighbours *neighbours);
/* The nearest point to `point` of the opening into the current neighbour. */
PawlVec2 pawl_neighbours_crossing(const Neighbours *neighbours, PawlVec2 point);

#endif
