/* Steering that gets solid bodies past each other and through doors. It keeps no state: the result
 * follows from the array of agents alone. A PawlVec2 is horizontal: .x is x and .y is z. */
#ifndef PAWL_GAME_CROWD_H
#define PAWL_GAME_CROWD_H

#include <pawl/core/allocator.h>
#include <pawl/core/error.h>
#include <pawl/core/math.h>

PAWL_BEGIN_DECLS

typedef struct PawlCrowd PawlCrowd;

typedef struct PawlCrowdAgent {
    PawlVec3 feet;
    float radius, height;
    PawlVec2 wish;   /* length up to 1. Zero: idle, and it makes way for those who walk into it */
    float remaining; /* metres to its goal; of two walkers, the nearer has right of way */
    bool round;      /* a capsule; otherwise a box */
    bool fixed;      /* never steered: those that walk go round it */
} PawlCrowdAgent;

/* Working room for up to `capacity` agents. */
PawlCrowd *pawl_crowd_create(uint32_t capacity, const PawlAllocator *allocator, PawlError *error);
void pawl_crowd_destroy(PawlCrowd *crowd);

/* Writes the direction, of length up to 1, that each agent should give its controller. An agent
 * with nobody near, or beyond the capacity, gets its wish. Does not allocate. */
void pawl_crowd_steer(PawlCrowd *crowd, const PawlCrowdAgent *agents, uint32_t count,
                      PawlVec2 *steered);

PAWL_END_DECLS

#endif
