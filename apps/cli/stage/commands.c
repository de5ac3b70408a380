#include "command.h"

const Command stage_commands[] = {{0}};
