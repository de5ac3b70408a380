#ifndef SHOOTER_BOT_DODGE_H
#define SHOOTER_BOT_DODGE_H

#include <pawl/game/pilot.h>

/* Zeroed but for `rehearsal`, it stands still. */
typedef struct Dodge {
    PawlSim *rehearsal; /* shares the level with the simulation that is played */
    uint32_t seat;
    PawlVec3 direction;
    uint32_t until; /* the step at which it chooses again */
} Dodge;

/* The way to walk: `wish`, which may be zero, unless another would hurt less. */
PawlVec3 shooter_bot_dodge(Dodge *dodge, const PawlSim *sim, const PawlPilot *pilot, PawlVec3 wish);

#endif
