/* Searching for a run that finishes the level. */
#ifndef PAWL_ROUTE_WITNESS_H
#define PAWL_ROUTE_WITNESS_H

#include "things.h"

typedef struct Run {
    PAWL_ARRAY(PawlErrand) errands;
    PAWL_ARRAY(PawlInput) inputs;
    PAWL_ARRAY(PawlVec3) trail;
    PAWL_ARRAY(PawlRouteStep) route;
    PawlVec3 nearest; /* to an exit, of the places that it could go on to */
    bool complete, out_of_steps;
} Run;

/* The level must have an exit. Fills the errands and inputs of the run that finishes, or else of
 * the one that got furthest. False, with the error, if it could not search. */
bool pawl_witness_search(PawlSim *sim, const PawlReach *reach, uint64_t max_steps, Job *job,
                         Run *run, PawlError *error);
/* Plays the inputs from the start, and fills in the rest from what happens. */
void pawl_witness_replay(PawlSim *sim, const Things *things, Job *job, Run *run);
void pawl_run_free(Run *run, const PawlAllocator *allocator);

#endif
