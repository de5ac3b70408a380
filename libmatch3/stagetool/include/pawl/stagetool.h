/* The stage commands, for a match-3 game's own content tool. */
#ifndef PAWL_STAGETOOL_H
#define PAWL_STAGETOOL_H

#include <pawl/stagetool/commands.h>

#endif
