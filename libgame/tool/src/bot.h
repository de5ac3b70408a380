/* Who plays a level when no script does: the game's bot, or else a pilot on the proof's route. */
#ifndef PAWL_TOOL_BOT_H
#define PAWL_TOOL_BOT_H

#include "commands.h"

/* Zeroed, it can be stopped. */
typedef struct Bot {
    const PawlToolBot *game;
    void *own; /* the game's bot; or else the rest */
    PawlProof *proof;
    PawlPilot *pilot;
    size_t steps_left;
} Bot;

/* Stop it after a failure too. */
bool pawl_tool_bot_start(Bot *bot, const Tool *tool, PawlSim *sim, PawlError *error);
bool pawl_tool_bot_next(Bot *bot, PawlInput *input);
void pawl_tool_bot_stop(Bot *bot);

#endif
