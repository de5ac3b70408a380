/* What actors need to know of a door or lift in order to work it. Movers offer this. */
#ifndef PAWL_ACTORS_WORKED_MOVERS_H
#define PAWL_ACTORS_WORKED_MOVERS_H

#include "sim/sim.h"

enum { UNDER_WAY = 2 }; /* in place of an end, which is 0 for its home and 1 for the far one */

typedef struct WorkedDoor {
    bool shut, open; /* closed or closing; and at rest at its far end */
    float swing;     /* the radius that it sweeps about its pivot; 0 if it slides */
    PawlVec3 pivot;
    PawlVec3 side; /* to which it swings */
} WorkedDoor;

typedef struct LiftDeck {
    PawlVec3 middles[2]; /* of its floor, at each end */
    PawlVec3 half;       /* of its size */
    PawlVec3 to_now[2];  /* the move from each end to where it is */
} LiftDeck;

typedef struct WorksForActors {
    /* False unless it is a door that actors may open now. */
    bool (*door)(const PawlSim *sim, PawlEntity self, WorkedDoor *door);
    /* False unless it is a lift that actors may ride, now or once it is no longer held. */
    bool (*deck)(const PawlSim *sim, PawlEntity self, LiftDeck *deck);
    bool (*is_held)(const PawlSim *sim, PawlEntity self);
    /* The end at which it rests, or UNDER_WAY. */
    uint8_t (*end)(const void *row);
    /* Restarts its wait. */
    void (*detain)(void *row);
} WorksForActors;

extern const PawlCapability pawl_works_for_actors;

/* Whether the game has asked for it, and the level's version allows it. */
bool pawl_actors_work_movers(const PawlSimDesc *desc);

#endif
