#ifndef SHOOTER_BOT_DODGE_H
#define SHOOTER_BOT_DODGE_H

#include <pawl/game/pilot.h>

/* Zeroed but for `rehearsal`, it stands still. */
typedef struct Dodge {
    PawlSim *rehearsal; /* shares the level with the simulation that is played */
    uint32_t seat;
    PawlVec3 direction;
    uint32_t until;     /* the step at which it chooses again */
    uint32_t jumped_at; /* a step */
    bool evades;        /* it has chosen another way than the one it wished */
    bool in_air;        /* from a jump of its own */
} Dodge;

/* Call it in each step, before the others. */
void shooter_bot_notice_landing(Dodge *dodge, const PawlSim *sim);
/* Changes `input` to leave the route and walk along `wish`, which may be zero, unless another way
 * or a jump would hurt less. */
void shooter_bot_stand(Dodge *dodge, const PawlSim *sim, PawlPilot *pilot, PawlVec3 wish,
                       PawlInput *input);
/* Leaves `input` as it is, unless another way or a jump would hurt less. */
void shooter_bot_go_warily(Dodge *dodge, const PawlSim *sim, PawlPilot *pilot, PawlInput *input);

#endif
