/* Searching for a run that finishes the level. */
#ifndef PAWL_ROUTE_SEARCH_H
#define PAWL_ROUTE_SEARCH_H

#include "objects.h"

typedef struct Run {
    PAWL_ARRAY(PawlErrand) errands;
    PAWL_ARRAY(PawlInput) inputs;
    PAWL_ARRAY(PawlStrike) strikes;
    PAWL_ARRAY(PawlVec3) trail;
    PAWL_ARRAY(PawlRouteStep) route;
    PAWL_ARRAY(PawlVec3) footholds; /* of a tour: the places that it found to stand or float */
    PawlVec3 nearest;               /* the place nearest to an exit that it could go on to */
    bool complete, out_of_steps;
} Run;

typedef struct SearchDesc {
    PawlSim *sim; /* at its start; its level must have an exit */
    PawlReach reach;
    float attack_range;
    uint64_t max_steps;
} SearchDesc;

/* tour.c. Fills the errands and inputs of the run that finishes, or else of the last that it tried.
 * Planning counts toward `max_steps`. False, with the error, if it could not search. */
bool pawl_run_tour(const SearchDesc *desc, Job *job, Run *run, PawlError *error);
/* search.c. The fast path for a plain level. A run that does not finish is the one that got
 * furthest. */
bool pawl_run_search(const SearchDesc *desc, Job *job, Run *run, PawlError *error);
/* Plays the inputs from the start, and fills in the rest from what happens. */
void pawl_run_replay(PawlSim *sim, const LevelObjects *objects, Job *job, Run *run);
void pawl_run_free(Run *run, const PawlAllocator *allocator);

#endif
