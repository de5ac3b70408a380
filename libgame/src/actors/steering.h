/* What the files that move actors share. */
#ifndef PAWL_ACTORS_STEERING_H
#define PAWL_ACTORS_STEERING_H

#include "actors.h"
#include "nav/overlay.h"

#include <pawl/game/crowd.h>

/* State: the solids other than brushes and walkers, where navigation takes them to be. */
typedef struct Obstacles {
    PawlTable *noted;              /* of NavObstacle, in order of collider slot */
    NavObstacle *present, *merged; /* working room */
} Obstacles;

/* obstacles.c */
bool pawl_obstacles_create(PawlSim *sim, Obstacles *obstacles, PawlError *error);
/* Notes the changes that are due. */
void pawl_obstacles_watch(PawlSim *sim, Obstacles *obstacles);

/* nav_classes.c */
/* Bakes the content's navigation for the bodies that walk or are expected to. */
bool pawl_actors_bake(PawlSim *sim, PawlError *error);
/* The baked class whose routes it takes. One too large for them all makes do with the widest. */
uint32_t pawl_actors_class_of(const PawlSim *sim, PawlShape body);

/* flight.c */
/* Whether it has a clear line to its goal or to where that lately was. If so, sets the wish. */
bool pawl_flight_go_direct(PawlSim *sim, PawlEntity entity, PawlFlight *flight,
                           PawlCrowdAgent *agent);
/* Chooses the altitude at which to follow the wish, over a floor at this height. */
void pawl_flight_cruise(PawlSim *sim, PawlEntity entity, PawlFlight *flight,
                        const PawlCrowdAgent *agent, float floor);
void pawl_flight_move(PawlSim *sim, PawlEntity entity, PawlFlight *flight, PawlVec2 way);

/* braking.c */
/* The share of `speed` at which a walker can still stop within `distance`. */
float pawl_pace_to_stop_in(const PawlSim *sim, float speed, float distance);
/* Whether going on along `way` would leave it no room to stop with its middle over a floor. */
bool pawl_nears_edge(const PawlSim *sim, PawlEntity entity, const PawlCrowdAgent *agent,
                     PawlVec2 way);
/* The direction from an edge toward the floor. Zero if there is floor on no side, or on opposite
 * sides alike. */
PawlVec2 pawl_toward_floor(const PawlSim *sim, const PawlCrowdAgent *agent);
/* `way`, unless the walker is moving toward a fall and must turn back now. It is `dropping` if its
 * route leads over the edge. */
PawlVec2 pawl_avoid_fall(const PawlSim *sim, PawlEntity entity, const PawlCrowdAgent *agent,
                         PawlVec2 way, bool dropping);

#endif
