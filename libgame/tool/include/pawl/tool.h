/* The level, replay and net commands, for any game's own content tool. */
#ifndef PAWL_TOOL_H
#define PAWL_TOOL_H

#include <pawl/tool/main.h>

#endif
