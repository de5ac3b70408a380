#include "command.h"

const Command level_commands[] = {{0}};
