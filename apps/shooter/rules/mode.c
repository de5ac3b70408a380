/* Which mode is played, and what that changes about weapons. */
#include "parts.h"

/* The share of the starting ammunition that a player comes back with, in quarters. Opponents have
 * to find their rockets. */
static const uint32_t partner_quarters[SHOOTER_AMMO_COUNT] = {2, 2, 1};
static const uint32_t opponent_quarters[SHOOTER_AMMO_COUNT] = {2, 1, 0};

ShooterMode shooter_mode(const PawlSim *sim)
{
    const PawlSimDesc *desc = pawl_sim_desc(sim);
    if (!desc->open_seats) {
        return SHOOTER_SOLO;
    }
    return desc->difficulty == PAWL_DIFFICULTY_VERSUS ? SHOOTER_DEATHMATCH : SHOOTER_COOP;
}

bool shooter_spares_players(const PawlSim *sim, PawlEntity attacker)
{
    return shooter_mode(sim) == SHOOTER_COOP && !pawl_sim_desc(sim)->match.friendly_fire &&
           pawl_seat_of(sim, attacker) != PAWL_NO_SEAT;
}

ShooterLoadout shooter_loadout_after_death(const PawlSim *sim, ShooterLoadout had)
{
    bool keeps = shooter_mode(sim) == SHOOTER_COOP;
    const uint32_t *quarters = keeps ? partner_quarters : opponent_quarters;
    ShooterLoadout loadout = shooter_starting_loadout;
    for (ShooterAmmo ammo = 0; ammo < SHOOTER_AMMO_COUNT; ammo++) {
        uint32_t least = loadout.ammo[ammo] * quarters[ammo] / 4;
        loadout.ammo[ammo] = keeps && had.ammo[ammo] > least ? had.ammo[ammo] : least;
    }
    loadout.owned |= keeps ? had.owned : 0;
    return loadout;
}
