/* The game's content tool: checks and plays its tracks, verifies replays, hosts and joins. */
#include "racing.h"

#include <pawl/tool.h>

int main(int argc, char **argv)
{
    const PawlToolDesc tool = {.create_kinds = racing_kinds,
                               .sim.no_navigation = true,
                               .bots = &racing_bots,
                               .actors = "rivals"};
    return pawl_tool_main(&tool, argc, argv);
}
