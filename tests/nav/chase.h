/* A level played by actors that all go to one goal. JSON is written with ' for ". */
#ifndef TEST_NAV_CHASE_H
#define TEST_NAV_CHASE_H

#include "support.h"

#include <pawl/game.h>
#include <pawl/physics.h>

#define OPEN_FLOOR "{'at':[0,-0.5,0],'size':[200,1,200]}"

enum { BODY_COUNT = 4, MAX_CHASERS = 32 };

typedef struct Chase {
    PawlKinds *kinds;
    PawlLevel *level;
    PawlSim *sim;
    PawlShape body;
    PawlVec3 goal;
    PawlEntity chasers[MAX_CHASERS];
    int count;
    float lowest; /* that any chaser's feet have been */
} Chase;

/* Capsules and boxes, from 0.5 to 1.24 m wide. */
PawlShape chaser_body(int number);

/* `brushes` and `entities` are comma-separated lists. The player stands far off. */
Chase chase_open(PawlSimDesc desc, PawlShape body, const char *brushes, const char *entities);
void chase_close(Chase *chase);

PawlEntity chase_add(Chase *chase, PawlVec3 feet);
PawlEntity chase_named(const Chase *chase, const char *name);
PawlVec3 chaser_feet(const Chase *chase);

void chase_wait(Chase *chase, float seconds);
/* Whether each chaser comes within `reach` of the goal in this time. Those that do are removed. */
bool chase_arrives(Chase *chase, float reach, float seconds);

#endif
