#include "command.h"

const Command replay_commands[] = {{0}};
