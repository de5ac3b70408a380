#ifndef PAWL_ROUTE_PROOF_H
#define PAWL_ROUTE_PROOF_H

#include "search.h"
#include "survey.h"

/* What a PawlProof points into, and what its map needs besides. */
typedef struct Proof {
    PawlProof result;
    Job job;
    PawlSim *sim;
    LevelObjects objects;
    Run run;
    bool *out_of_reach;
    bool plain, surveyed;
    PAWL_ARRAY(Box) reached; /* the floors that a plain survey or a tour got to */
} Proof;

#endif
