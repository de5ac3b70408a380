/* Where a game's files are. `game` is its short name, such as "match3". */
#ifndef GAME_PATHS_H
#define GAME_PATHS_H

#include "assets.h"

/* `chosen` if not NULL, else $XDG_DATA_HOME/pawl/GAME or ~/.local/share/pawl/GAME. It is not
 * created. */
PawlPath find_data_dir(const char *game, const char *chosen);

#endif
