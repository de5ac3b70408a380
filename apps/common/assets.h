/* Where a game's own files are. `game` is its short name, such as "match3". */
#ifndef APP_ASSETS_H
#define APP_ASSETS_H

#include <pawl/core/path.h>

/* The installed folder or else, as in a build tree, "assets" beside this program or the game's. */
bool find_assets(PawlPath *assets, const char *game, PawlError *error);

#endif
