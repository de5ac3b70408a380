/* One end of an online match with no window, played in real time by a bot or a script. */
#ifndef PAWL_TOOL_NET_MATCH_H
#define PAWL_TOOL_NET_MATCH_H

#include "bot.h"

#include <pawl/core/stop.h>
#include <pawl/game/online.h>
#include <pawl/game/script.h>
#include <pawl/net/sockets.h>

/* Whoever starts it fills in the tool, the label and the options. */
typedef struct Match {
    const Tool *tool;
    const char *label; /* for messages: the level's file, or the host's address */
    const char *code, *name, *inputs, *delay;
    int as_json;
    const char *desync_replay; /* where a joiner writes one; may be NULL */

    PawlSessionDesc session;
    PawlScript *script;
    Bot bot; /* plays if there is no script */
    PawlSim *sim;
    PawlNet *net;
    PawlOnline *online;
    PawlStop stop;
} Match;

enum { MATCH_OPTION_COUNT = 6 };

#define MATCH_LINGER 2.0 /* seconds, so that the last messages cross a bad link */

/* The options of both ends, as a table to include. */
void pawl_tool_match_options(Match *match, struct poptOption options[MATCH_OPTION_COUNT]);
/* Checks them, loads the script and fills in `session` but for the transport. */
void pawl_tool_match_prepare(Match *match, PawlArguments *arguments);
/* On success, owns the simulation in place of the one before. */
bool pawl_tool_match_take_sim(Match *match, PawlSim *sim, PawlError *error);
/* Plays `online` to its end, prints the result, and returns the exit status. */
int pawl_tool_match_play(Match *match);
/* Leaves and frees everything. */
void pawl_tool_match_end(Match *match);

#endif
