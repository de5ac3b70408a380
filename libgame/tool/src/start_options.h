/* The options that say how a level is started, which `level play` and `net host` share. */
#ifndef PAWL_TOOL_START_OPTIONS_H
#define PAWL_TOOL_START_OPTIONS_H

#include "commands.h"

typedef struct StartOptions {
    const char *seed, *difficulty, *score_limit, *time_limit;
    int friendly_fire, no_actors;
    char no_actors_name[64], no_actors_help[96];
    struct poptOption table[7];
} StartOptions;

/* The entry that includes them in a command's table. `given` must stay where it is. */
struct poptOption pawl_tool_start_options(StartOptions *given, const Tool *tool);
/* The game's own start with these options. It lacks the level. */
PawlSimDesc pawl_tool_read_start(const StartOptions *given, const Tool *tool,
                                 PawlArguments *arguments);

#endif
