/* Where a game's files are. `game` is its short name, such as "match3". */
#ifndef GAME_PATHS_H
#define GAME_PATHS_H

#include "assets.h"

typedef PawlPath Path;
#define path_join pawl_path_join
#define path_folder pawl_path_folder
#define path_exists pawl_path_exists
#define path_create_folder pawl_path_create_folder
/* "run.replay" and 2 give "run-2.replay"; 1 gives the file itself. */
Path path_numbered(const char *file, unsigned number);

/* `chosen` if not NULL, else $XDG_DATA_HOME/pawl/GAME or ~/.local/share/pawl/GAME. It is not
 * created. */
Path find_data_dir(const char *game, const char *chosen);

#endif
