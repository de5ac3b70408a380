#include "command.h"
#include "shared.h"

const PawlCommand stage_commands[] = {
    {"check", "Validate match-3 stages", stage_check},
    {"play", "Watch a bot play a stage", stage_play},
    {"rate", "Measure how hard stages are", stage_rate},
    {"tune", "Find the move budget for a win rate", stage_tune},
    {"turns", "Play worked turns and compare the results", stage_turns},
    {0},
};
