/* A player's best lap, to race against. It is only drawn, so it is no part of the state. */
#ifndef RACING_GHOST_H
#define RACING_GHOST_H

#include "racing.h"

enum { GHOST_STEPS = 4, GHOST_SAMPLES = 5 * 60 * 15 }; /* 15 a second, for five minutes */

typedef struct GhostPose {
    PawlVec3 position, up;
    float yaw;
} GhostPose;

typedef struct GhostLap {
    GhostPose poses[GHOST_SAMPLES];
    uint32_t count;
    float lead; /* the lap time of the first pose */
} GhostLap;

/* Zeroed, it has no lap. */
typedef struct Ghost {
    GhostLap best, current;
    float best_time;
} Ghost;

/* Call after each step. A lap that it has not seen whole is not kept. */
void ghost_follow(Ghost *ghost, const PawlSim *sim, Entrant entrant);
/* False if there is no best lap, or it was over by then. */
bool ghost_at(const Ghost *ghost, float lap_seconds, GhostPose *pose);

#endif
