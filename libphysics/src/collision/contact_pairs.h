#ifndef PAWL_PHYSICS_CONTACT_PAIRS_H
#define PAWL_PHYSICS_CONTACT_PAIRS_H

#include "world.h"

/* A body and something that has just hit it, pushed it or rested against it. */
typedef struct Impact {
    uint32_t body_id, other_id;
    Vec normal;      /* toward the body */
    Vec other_moved; /* from where the other's row has it; a character's is written late */
    float speed;     /* of closing along the normal */
} Impact;

/* Begins the pair or keeps it going, if the world reports contacts. */
void pawl_record_impact(const PawlPhysics *physics, const Impact *impact);

#endif
