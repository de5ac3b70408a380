/* Which mode is played, and what that changes about weapons. */
#include "parts.h"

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
