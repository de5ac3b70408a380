/* A bot for each seat that asks for one, and what they share. */
#include <shooter/match_bots.h>

#include "duellist.h"
#include "seated.h"

enum { RESPAWN_PRESS_INTERVAL = 30 };

typedef struct MatchBots {
    PawlSim *sim;
    RoamingMap map; /* in deathmatch, with the duellists */
    Duellist duellists[PAWL_MAX_PLAYERS];
    PawlProof *route; /* otherwise, with the travellers, which are made on first use */
    ShooterBot *travellers[PAWL_MAX_PLAYERS];
    uint32_t dead_steps[PAWL_MAX_PLAYERS];
} MatchBots;

static void destroy(void *user)
{
    MatchBots *bots = user;
    if (!bots) {
        return;
    }
    for (uint32_t seat = 0; seat < PAWL_MAX_PLAYERS; seat++) {
        shooter_bot_destroy(bots->travellers[seat]);
    }
    pawl_proof_destroy(bots->route);
    shooter_roaming_free(&bots->map);
    pawl_free(pawl_sim_desc(bots->sim)->allocator, bots);
}

static void *create(PawlSim *sim, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    MatchBots *bots = pawl_alloc(pawl_sim_desc(sim)->allocator, 1, sizeof *bots);
    if (!bots) {
        pawl_fail_memory(error);
        return NULL;
    }
    bots->sim = sim;
    for (uint32_t seat = 0; seat < PAWL_MAX_PLAYERS; seat++) {
        bots->duellists[seat] = shooter_duellist(pawl_sim_desc(sim)->seed, seat);
    }
    bool ready = shooter_mode(sim) == SHOOTER_DEATHMATCH
                     ? shooter_roaming_create(&bots->map, sim, error)
                     : (bots->route = shooter_bot_find_route(sim, error)) != NULL;
    if (!ready) {
        destroy(bots);
        return NULL;
    }
    return bots;
}

static bool play(MatchBots *bots, uint32_t seat, PawlInput *input)
{
    PawlEntity player = pawl_player(bots->sim, seat);
    if (!pawl_is_alive(bots->sim, player)) {
        bool presses = ++bots->dead_steps[seat] % RESPAWN_PRESS_INTERVAL == 0;
        input->pressed = input->released = presses ? PAWL_ACTION_BIT(PAWL_ACTION_USE) : 0;
        return shooter_mode(bots->sim) != SHOOTER_SOLO;
    }
    if (!bots->route) {
        *input = shooter_duellist_next(&bots->duellists[seat], &bots->map, player);
        return true;
    }
    if (!bots->travellers[seat]) {
        bots->travellers[seat] = shooter_bot_create_on_route(bots->sim, seat, bots->route, NULL);
    }
    return bots->travellers[seat] && shooter_bot_next(bots->travellers[seat], input);
}

static bool next(void *user, uint32_t seat, PawlInput *input)
{
    PAWL_STANDARD_FLOATS;
    MatchBots *bots = user;
    PawlInput played = {0};
    bool goes_on = seat < pawl_sim_desc(bots->sim)->players &&
                   pawl_sim_outcome(bots->sim) == PAWL_PLAYING && play(bots, seat, &played);
    uint32_t occupant = pawl_seat_occupant(bots->sim, seat);
    *input = goes_on ? played : (PawlInput){0};
    input->occupant = occupant ? occupant : seat + 1;
    return goes_on;
}

const PawlBots shooter_bots = {.create = create, .next = next, .destroy = destroy};
