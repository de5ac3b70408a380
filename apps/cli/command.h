#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <pawl/cli.h>

extern const PawlCommand stage_commands[];
extern const PawlCommand level_commands[];
extern const PawlCommand replay_commands[];

#endif
