/* Proofs of small levels that are written out by hand. */
#ifndef TEST_ROUTE_TRIAL_H
#define TEST_ROUTE_TRIAL_H

#include "world.h"

/* A sealed hall 6 m wide and 12 m high, from z = 10 to z = -30, with the player at the origin. */
#define HALL                                                                                       \
    "{'at':[0,-0.5,-10],'size':[6,1,40]},{'at':[0,12.5,-10],'size':[6,1,40]},"                     \
    "{'at':[-3.5,6,-10],'size':[1,12,40]},{'at':[3.5,6,-10],'size':[1,12,40]},"                    \
    "{'at':[0,6,10.5],'size':[6,12,1]},{'at':[0,6,-30.5],'size':[6,12,1]}"
#define EXIT "{'type':'exit','at':[0,4,-27],'size':[2,8,2]}"
#define GATE                                                                                       \
    "{'type':'door','name':'gate','key':'yellow','at':[0,6,-10],'size':[6,12,1],'travel':[0,3,0]}"
#define CLIFF HALL ",{'at':[0,1.1,-20],'size':[6,2.2,20]}"

typedef struct Trial {
    PawlKinds *kinds; /* NULL: the plain ones */
    PawlProofDesc desc;
    bool undeclared;
    bool general;      /* the level is of version 2, and not one that the fast path takes */
    float gravity;     /* 0: the game's */
    const char *start; /* NULL: the origin */
    PawlLevel *level;
    PawlProof *proof;
    PawlIssues issues;
} Trial;

/* The player_spawn is the first entity. */
PawlVerdict try_level(Trial *trial, const char *brushes, const char *entities);
void finish(Trial *trial);

#endif
