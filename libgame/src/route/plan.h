/* Choosing a way over the terrain. */
#ifndef PAWL_ROUTE_PLAN_H
#define PAWL_ROUTE_PLAN_H

#include "terrain.h"

typedef struct Arrival {
    float cost; /* metres, with surcharges for what may go wrong; infinite if it was not reached */
    PawlVec3 point;
    uint32_t first_hop; /* on the way here, or NONE */
    bool done;
} Arrival;

typedef struct Planner {
    Terrain *terrain;
    PAWL_ARRAY(Arrival) arrivals; /* for each site */
    PAWL_ARRAY(uint64_t) queue;
    PAWL_ARRAY(PawlVec3) bad_spots; /* from which the errand in hand could not be done */
} Planner;

typedef enum LegKind { LEG_NONE, LEG_HOP, LEG_TOUCH, LEG_USE } LegKind;

/* Getting to `hop.start`, and what to do there. */
typedef struct Leg {
    LegKind kind;
    Hop hop;
    uint32_t index; /* of the hop in the terrain, or NONE if the leg ends the errand */
    float cost;     /* of the whole errand */
} Leg;

/* Finds the cost of every site from one, by walking alone unless `hops`. */
void pawl_plan_spread(Planner *planner, uint32_t site, PawlVec3 feet, bool hops);
/* The first leg of the cheapest way to run an errand, from the last spread. */
Leg pawl_plan_leg(Planner *planner, PawlErrand errand);

/* Where on a thing to aim so as to use it from `eye`. False if it is too far or hidden. */
bool pawl_plan_aim(const Terrain *terrain, const PawlSim *sim, const Thing *thing, PawlVec3 eye,
                   PawlVec3 *point);
/* Whether a mover will be at a deck, now or later, without being activated. */
bool pawl_mover_will_pass(const PawlMover *mover, const Deck *deck);

#endif
