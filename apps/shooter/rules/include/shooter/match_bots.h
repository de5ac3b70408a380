/* Bots for any seats of a simulation. In co-op each follows the level's route, and in deathmatch
 * they roam, collect and fight.
 *
 *     void *bots = shooter_bots.create(sim, &error);
 *     shooter_bots.next(bots, seat, &inputs[seat]);    each step, for each seat of a bot
 *     shooter_bots.destroy(bots); */
#ifndef SHOOTER_MATCH_BOTS_H
#define SHOOTER_MATCH_BOTS_H

#include <pawl/game/seat.h>

extern const PawlBots shooter_bots;

#endif
