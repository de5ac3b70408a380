#ifndef SHOOTER_BOT_FIGHT_H
#define SHOOTER_BOT_FIGHT_H

#include "dodge.h"

#include <shooter/rules.h>

#include <pawl/game/pilot.h>

/* Zeroed but for its dodge, it has no foe. */
typedef struct Fight {
    Dodge dodge;
    PawlEntity foe;
    float foe_health;
    uint32_t steps_without_hit; /* since the foe was last hurt */
    bool firing;                /* in the last step */
    bool foraging;              /* it is on a detour that cannot wait until the fight is over */
} Fight;

/* Adds aiming, firing and dodging to the pilot's input. Returns whether it is in a fight. */
bool shooter_bot_fight(Fight *fight, PawlSim *sim, PawlPilot *pilot, PawlInput *input);

#endif
