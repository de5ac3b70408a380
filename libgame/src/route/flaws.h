/* Flaws that a plain survey finds even in a level that can be finished: leaks, traps and doors that
 * can be bypassed. */
#ifndef PAWL_ROUTE_FLAWS_H
#define PAWL_ROUTE_FLAWS_H

#include "survey.h"

enum { MAX_TRAPS = 12 };

/* A floor that seems to lead nowhere. */
typedef struct Trap {
    PawlVec3 feet;
    PawlKeys keys; /* the most that a player may hold on first getting there */
    bool lasting;  /* more keys do not help */
} Trap;

/* A locked door with both sides in reach. */
typedef struct Bypass {
    uint32_t door;
    bool close; /* the way round is close to the door */
} Bypass;

typedef struct Flaws {
    PAWL_ARRAY(Bypass) bypasses;
    PAWL_ARRAY(Leak) leaks;
    Trap traps[MAX_TRAPS];
    uint32_t trap_count;
} Flaws;

/* flaws.c. Runs a plain survey, and looks at each of its rounds. */
Flaws pawl_flaws_find(Survey *survey);
void pawl_flaws_free(Flaws *flaws, const PawlAllocator *allocator);
/* Warns of leaks and bypassed doors. */
void pawl_flaws_warn(const Survey *survey, Flaws *flaws, PawlIssues *issues);

/* traps.c. Adds the traps of the round just flooded, which must have kept its edges. */
void pawl_traps_find(Survey *survey, Flaws *flaws);
/* Warns of the traps that even the utmost effort does not get out of. Runs the survey again. */
void pawl_traps_warn(Survey *survey, const Flaws *flaws, PawlIssues *issues);

#endif
