/* Actors that take lifts and open doors. lifts.c knows where the lifts lead, and mover_tasks.c sees
 * an actor through a ride or a door. */
#ifndef PAWL_ACTORS_LIFTS_H
#define PAWL_ACTORS_LIFTS_H

#include "steering.h"
#include "worked_movers.h"

enum { MOST_LIFTS = 32 };

typedef struct Lift {
    uint32_t def; /* its index in the level */
    LiftDeck deck;
} Lift;

/* Constant once it is created. Trip 2n + e is that of lift n from its end e. */
typedef struct Lifts {
    Lift *items;
    uint32_t count;
    PawlNavLink *trips; /* for each class of body in turn, from landing to landing */
    uint64_t *fitting;  /* for each class, the bits of the trips that it can make */
} Lifts;

typedef struct Trip {
    const Lift *lift;
    PawlVec3 landings[2];
    uint8_t end; /* that it starts from */
} Trip;

static inline PawlNavLink *lift_trips(const Lifts *lifts, uint32_t body_class)
{
    return lifts->trips + (size_t)body_class * 2 * lifts->count;
}

/* lifts.c */
bool pawl_lifts_create(PawlSim *sim, Lifts *lifts, PawlError *error);
/* The bits of the trips that a class can make now. */
uint64_t pawl_lifts_open_trips(const PawlSim *sim, const Lifts *lifts, uint32_t body_class);
/* Of these bits, which must not be none, the trip that is least out of the way. */
Trip pawl_lifts_best_trip(const Lifts *lifts, uint32_t body_class, uint64_t among, PawlVec3 feet,
                          PawlVec3 goal);

/* mover_tasks.c */
/* For one on its way to a landing. Near it, it stops, calls the lift and in time starts to board.
 * It may change the heading, and make the agent `fixed`. */
void pawl_mover_task_await_lift(PawlSim *sim, PawlEntity entity, PawlCrowdAgent *agent,
                                const Trip *trip, PawlNavHeading *heading);
/* Opens a door that its wish leads into, or starts to stand clear of it. */
void pawl_mover_task_watch_doors(PawlSim *sim, PawlEntity entity, const PawlCrowdAgent *agent);
/* Whether it has a task. If so, sets the agent's wish, and makes one that is riding `fixed`. */
bool pawl_mover_task_step(PawlSim *sim, PawlEntity entity, PawlCrowdAgent *agent);

#endif
