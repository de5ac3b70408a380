#include "bot.h"

#include "levels.h"

/* Actors may hold the pilot up, but not for ever. */
enum { TIMES_THE_PROOF = 10, SPARE_STEPS = 10 * 60 * PAWL_STEPS_PER_SECOND };

bool pawl_tool_bot_start(Bot *bot, const Tool *tool, PawlSim *sim, PawlError *error)
{
    *bot = (Bot){.game = &tool->desc.bot};
    if (bot->game->create) {
        bot->own = bot->game->create(sim, error);
        return bot->own != NULL;
    }
    PawlIssues issues = {0};
    bot->proof = pawl_tool_prove(tool, pawl_sim_level(sim), &issues);
    if (!bot->proof) {
        *error = issues.first_error;
    }
    pawl_issues_free(&issues);
    bot->pilot = bot->proof ? pawl_pilot_create(sim, tool->desc.reach, error) : NULL;
    if (bot->pilot) {
        pawl_pilot_follow(bot->pilot, bot->proof->errands, bot->proof->errand_count);
        bot->steps_left = TIMES_THE_PROOF * bot->proof->step_count + SPARE_STEPS;
    }
    return bot->pilot != NULL;
}

bool pawl_tool_bot_next(Bot *bot, PawlInput *input)
{
    if (bot->own) {
        return bot->game->next(bot->own, input);
    }
    return bot->steps_left-- > 0 && pawl_pilot_step(bot->pilot, input) == PAWL_PILOT_UNDER_WAY;
}

void pawl_tool_bot_stop(Bot *bot)
{
    if (bot->own && bot->game->destroy) {
        bot->game->destroy(bot->own);
    }
    pawl_pilot_destroy(bot->pilot);
    pawl_proof_destroy(bot->proof);
}
