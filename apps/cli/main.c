/* pawl: checks, plays and rates content, with no display. */
#include "command.h"

int main(int argc, char **argv)
{
    const PawlSubject subjects[] = {
        {"stage", stage_commands}, {"level", level_commands}, {"replay", replay_commands}, {0}};
    PawlCommandsDesc desc = {.program = "pawl", .version = PAWL_VERSION, .subjects = subjects};
    return pawl_commands_run(&desc, argc, argv);
}
