#include "command.h"
#include "level.h"

const PawlCommand level_commands[] = {
    {"check", "report every fault of 3D levels, and prove them completable", level_check},
    {"map", "draw a level's plan and route as SVG", level_map},
    {"play", "play a level with no window, by bot or by script", level_play},
    {0},
};
