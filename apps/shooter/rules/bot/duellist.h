/* A deathmatch bot. */
#ifndef SHOOTER_BOT_DUELLIST_H
#define SHOOTER_BOT_DUELLIST_H

#include "roaming.h"

/* It counts its own steps, and remembers only hints, so a rollback cannot confuse it for long. */
typedef struct Duellist {
    PawlRandom random;
    float skill; /* from 0 to 1 */
    uint32_t steps;
    uint32_t held; /* in its last input */
    float health;

    PawlEntity item; /* that it is going for, or null */
    PawlVec3 goal;
    uint32_t goal_steps; /* left until it chooses again */
    PawlVec3 was_at;     /* at the last check for being stuck */
    PawlVec3 swerve;
    uint32_t swerve_steps;

    PawlEntity foe;
    uint32_t seen_steps;      /* for which the foe has been in sight */
    uint32_t rest_steps;      /* until it may fire again */
    PawlVec2 slip, next_slip; /* of its aim, in radians */
    float side;               /* to which it strafes: 1 or -1 */
} Duellist;

Duellist shooter_duellist(uint64_t seed, uint32_t seat);
/* For a living player. */
PawlInput shooter_duellist_next(Duellist *bot, const RoamingMap *map, PawlEntity player);

#endif
