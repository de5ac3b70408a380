#include "bot.h"

#include "levels.h"

#include <pawl/game.h>

/* Actors may hold the pilot up, but not for ever. */
enum { TIMES_THE_PROOF = 10, SPARE_STEPS = 10 * 60 * PAWL_STEPS_PER_SECOND };

bool pawl_tool_bot_start(Bot *bot, const Tool *tool, PawlSim *sim, PawlError *error)
{
    *bot = (Bot){.game = tool->desc.bots, .sim = sim};
    if (bot->game) {
        bot->own = bot->game->create(sim, error);
        return bot->own != NULL;
    }
    PawlIssues issues = {0};
    bot->proof =
        pawl_tool_prove(tool, pawl_sim_level(sim), pawl_sim_desc(sim)->difficulty, &issues);
    if (!bot->proof) {
        *error = issues.first_error;
    }
    pawl_issues_free(&issues);
    for (uint32_t seat = 0; bot->proof && seat < pawl_sim_desc(sim)->players; seat++) {
        if (!(bot->pilots[seat] = pawl_pilot_create(sim, tool->desc.reach, error))) {
            return false;
        }
        pawl_pilot_follow(bot->pilots[seat], bot->proof->errands, bot->proof->errand_count);
        bot->last_step =
            pawl_sim_steps(sim) + TIMES_THE_PROOF * bot->proof->step_count + SPARE_STEPS;
    }
    return bot->proof != NULL;
}

static bool fly(Bot *bot, uint32_t seat, PawlInput *input)
{
    PawlPilot *pilot = bot->pilots[seat];
    PawlEntity player = pawl_player(bot->sim, seat);
    bool is_match = pawl_sim_desc(bot->sim)->open_seats;
    if (is_match && !pawl_is_alive(bot->sim, player)) {
        bot->players[seat] = (PawlEntity){0};
        return true;
    }
    if (!pawl_entity_equal(player, bot->players[seat])) {
        bot->players[seat] = player;
        pawl_pilot_take_seat(pilot, seat);
    }
    if (pawl_pilot_step(pilot, input) == PAWL_PILOT_UNDER_WAY) {
        return true;
    }
    pawl_pilot_skip(pilot);
    return is_match && pawl_sim_outcome(bot->sim) == PAWL_PLAYING && bot->proof->errand_count > 0;
}

bool pawl_tool_bot_next(Bot *bot, uint32_t seat, PawlInput *input)
{
    if (bot->own) {
        return bot->game->next(bot->own, seat, input);
    }
    *input = (PawlInput){0};
    bool goes_on = pawl_sim_steps(bot->sim) < bot->last_step && fly(bot, seat, input);
    uint32_t occupant = pawl_seat_occupant(bot->sim, seat);
    input->occupant = occupant ? occupant : seat + 1;
    return goes_on;
}

void pawl_tool_bot_stop(Bot *bot)
{
    if (bot->own && bot->game->destroy) {
        bot->game->destroy(bot->own);
    }
    for (uint32_t seat = 0; seat < PAWL_MAX_PLAYERS; seat++) {
        pawl_pilot_destroy(bot->pilots[seat]);
    }
    pawl_proof_destroy(bot->proof);
}
