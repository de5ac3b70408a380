/* The game's content tool: checks, maps and plays its levels, and verifies its replays. */
#include "platformer.h"

#include <pawl/tool.h>

int main(int argc, char **argv)
{
    PawlSimTuning tuning = platformer_tuning();
    PawlToolDesc tool = {.create_kinds = platformer_kinds,
                         .sim = {.tuning = &tuning, .no_navigation = true}};
    return pawl_tool_main(&tool, argc, argv);
}
