#include "start_options.h"

#include "levels.h"

#include <pawl/core/text.h>

#include <string.h>

enum { MOST_SCORE = 10000, MOST_SECONDS = 24 * 60 * 60 };

struct poptOption pawl_tool_start_options(StartOptions *given, const Tool *tool)
{
    *given = (StartOptions){0};
    pawl_format(given->no_actors_name, sizeof given->no_actors_name, "no-%s", tool->desc.actors);
    pawl_format(given->no_actors_help, sizeof given->no_actors_help, "leave the %s out",
                tool->desc.actors);
    const struct poptOption table[PAWL_COUNT(given->table)] = {
        {"seed", 0, POPT_ARG_STRING, &given->seed, 0, "seed the random numbers (default 1)", "S"},
        pawl_tool_difficulty_option(&given->difficulty),
        {given->no_actors_name, 0, POPT_ARG_NONE, &given->no_actors, 0, given->no_actors_help,
         NULL},
        {"score-limit", 0, POPT_ARG_STRING, &given->score_limit, 0, "the score that wins a match",
         "N"},
        {"time-limit", 0, POPT_ARG_STRING, &given->time_limit, 0, "how long a match may last",
         "SECONDS"},
        {"friendly-fire", 0, POPT_ARG_NONE, &given->friendly_fire, 0,
         "let partners hurt each other", NULL},
        POPT_TABLEEND,
    };
    memcpy(given->table, table, sizeof table);
    return (struct poptOption){.argInfo = POPT_ARG_INCLUDE_TABLE, .arg = given->table};
}

PawlSimDesc pawl_tool_read_start(const StartOptions *given, const Tool *tool,
                                 PawlArguments *arguments)
{
    PawlSimDesc desc = tool->desc.sim;
    desc.kinds = tool->kinds;
    desc.log = pawl_stderr_log(tool->desc.program);
    desc.seed = pawl_arguments_seed(arguments, given->seed, 1);
    desc.difficulty = pawl_tool_read_difficulty(tool, given->difficulty, arguments);
    desc.no_actors |= given->no_actors;
    desc.match.friendly_fire |= given->friendly_fire;
    if (given->score_limit) {
        desc.match.score_limit =
            pawl_arguments_count(arguments, "--score-limit", given->score_limit, MOST_SCORE);
    }
    if (given->time_limit) {
        desc.match.time_limit =
            pawl_arguments_count(arguments, "--time-limit", given->time_limit, MOST_SECONDS);
    }
    return desc;
}
