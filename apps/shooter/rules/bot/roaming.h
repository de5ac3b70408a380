/* How a deathmatch bot gets about: on foot, by small jumps and drops, and through teleporters. */
#ifndef SHOOTER_BOT_ROAMING_H
#define SHOOTER_BOT_ROAMING_H

#include <shooter/rules.h>

/* A level's floors for the player's body. All its bots share one. */
typedef struct RoamingMap {
    const PawlSim *sim;
    PawlNav *nav;
    PawlNavigator *navigator;
    PawlNavLink *links;
} RoamingMap;

/* Free it after a failure too. */
bool shooter_roaming_create(RoamingMap *map, const PawlSim *sim, PawlError *error);
void shooter_roaming_free(RoamingMap *map);

typedef struct Way {
    PawlVec3 direction; /* along the ground */
    float metres;       /* infinite if there is no way */
    bool climbs;        /* it takes jumps */
} Way;

Way shooter_roaming_way(const RoamingMap *map, PawlVec3 feet, PawlVec3 goal);
/* Whether a few strides that way end in a harmful liquid, or in a fall of more than `drop`. */
bool shooter_roaming_is_unsafe(const RoamingMap *map, PawlVec3 feet, PawlVec3 direction,
                               float drop);

#endif
