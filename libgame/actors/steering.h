/* What carries out actors' orders. */
#ifndef PAWL_ACTORS_STEERING_H
#define PAWL_ACTORS_STEERING_H

#include "nav/overlay.h"
#include "sim/sim.h"

#include <pawl/game/crowd.h>

/* State: the solids other than brushes and walkers, where navigation takes them to be. */
typedef struct Obstacles {
    PawlTable *noted;     /* of NavObstacle, in order of collider slot */
    NavObstacle *present; /* working room */
} Obstacles;

/* obstacles.c */
bool pawl_obstacles_create(PawlSim *sim, Obstacles *obstacles, PawlError *error);
/* Notes where they are now, if that is due. */
void pawl_obstacles_watch(PawlSim *sim, Obstacles *obstacles);

/* footing.c */
/* The share of `speed` at which a walker can still stop within `distance`. */
float pawl_pace_to_stop_in(const PawlSim *sim, float speed, float distance);
/* Whether walking on along `way` would leave it no room to stop short of a fall. It asks physics,
 * for where navigation cannot say. */
bool pawl_nears_fall(const PawlSim *sim, PawlEntity entity, const PawlCrowdAgent *agent,
                     PawlVec2 way);

#endif
