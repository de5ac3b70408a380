#include "command.h"
#include "level.h"

const Command level_commands[] = {
    {"check", "report every fault of 3D levels", level_check},
    {"play", "play a level with no window", level_play},
    {0},
};
