/* What bots know of weapons. It all follows from the roster's figures, so they can use any. */
#ifndef SHOOTER_BOT_ARSENAL_H
#define SHOOTER_BOT_ARSENAL_H

#include <shooter/rules.h>

/* What a player means to kill, and how well it shoots. */
typedef struct Prey {
    PawlVec3 middle, velocity;
    float size; /* about its radius, as a target */
    float health;
    float ray_factor; /* what a single ray is worth on average, with misses and head shots */
    float thrift;     /* the seconds that it would spend to save all of one kind of ammunition */
    bool aloft;       /* a near miss then bursts on nothing */
} Prey;

/* The one that would kill it soonest for the ammunition spent, without harm to the player. */
ShooterWeaponId shooter_bot_choose_weapon(const PawlSim *sim, PawlEntity player, const Prey *prey);
/* Whether it has anything to fire that carries so far, though it may have to back off first. */
bool shooter_bot_can_reach(const PawlSim *sim, PawlEntity player, const Prey *prey);
/* The direction in which to fire at a point that moves. */
PawlVec3 shooter_bot_lead(const PawlSim *sim, PawlEntity player, const ShooterAttack *attack,
                          PawlVec3 point, PawlVec3 velocity);
/* Whether a shot that way would burst too near the player. */
bool shooter_bot_would_blast_itself(const PawlSim *sim, PawlEntity player,
                                    const ShooterAttack *attack, PawlVec3 direction);
/* The distance from which the attack does best. */
float shooter_bot_best_distance(const ShooterAttack *attack);
/* How much of a pickup's weapon or ammunition the player lacks, from 0 to 1; for a weapon that it
 * does not have, 2. */
float shooter_bot_lack(const PawlSim *sim, const ShooterInventory *inventory,
                       const ShooterPickup *pickup);

#endif
