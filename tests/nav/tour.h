/* One actor at a time walks routes of a level, with the real controller. */
#ifndef TEST_NAV_TOUR_H
#define TEST_NAV_TOUR_H

#include "support.h"

#include <pawl/game.h>

typedef struct Tour {
    PawlKinds *kinds;
    PawlSim *sim;
    const PawlNav *nav;
    PawlNavigator *navigator;
    PawlShape body;
    int routed, missed;
} Tour;

/* Replaces the level's entities with a player who stands far off. */
Tour tour_open(PawlLevel *level, PawlShape body);
void tour_close(Tour *tour);

/* If a route joins the firm floors at two places, counts it and walks it. */
void tour_walk(Tour *tour, PawlVec3 from, PawlVec3 to);

#endif
