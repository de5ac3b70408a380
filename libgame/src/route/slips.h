/* What a plain survey shows to be amiss in a level that may well be finished. */
#ifndef PAWL_ROUTE_SLIPS_H
#define PAWL_ROUTE_SLIPS_H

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
    bool close; /* the way round is */
} Bypass;

typedef struct Slips {
    PAWL_ARRAY(Bypass) bypasses;
    PAWL_ARRAY(Leak) leaks;
    Trap traps[MAX_TRAPS];
    uint32_t trap_count;
} Slips;

/* slips.c. Runs a plain survey, and looks at each of its stages. */
Slips pawl_slips_find(Survey *survey);
void pawl_slips_free(Slips *slips, const PawlAllocator *allocator);
/* Of leaks and bypassed doors. */
void pawl_slips_warn(Slips *slips, const Things *things, PawlIssues *issues);

/* traps.c. Adds those of the stage that the survey has just flooded, keeping its edges. */
void pawl_traps_find(Survey *survey, Slips *slips);
/* Of those that even the utmost effort does not get out of. Runs the survey again. */
void pawl_traps_warn(Survey *survey, const Slips *slips, PawlIssues *issues);

#endif
