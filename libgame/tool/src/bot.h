/* Who plays a level when no script does: the game's bots, or else pilots on the proof's route. */
#ifndef PAWL_TOOL_BOT_H
#define PAWL_TOOL_BOT_H

#include "commands.h"

/* Zeroed, it can be stopped. */
typedef struct Bot {
    const PawlBots *game;
    void *own; /* the game's bots; or else the rest */
    PawlSim *sim;
    PawlProof *proof;
    PawlPilot *pilots[PAWL_MAX_PLAYERS];
    PawlEntity players[PAWL_MAX_PLAYERS]; /* whom each pilot last flew */
    size_t last_step;
} Bot;

/* Stop it after a failure too. */
bool pawl_tool_bot_start(Bot *bot, const Tool *tool, PawlSim *sim, PawlError *error);
/* As PawlBots.next. */
bool pawl_tool_bot_next(Bot *bot, uint32_t seat, PawlInput *input);
void pawl_tool_bot_stop(Bot *bot);

#endif
