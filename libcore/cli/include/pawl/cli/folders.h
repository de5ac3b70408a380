/* Where a game's files are. `game` is its short name, such as "orchard". */
#ifndef PAWL_CLI_FOLDERS_H
#define PAWL_CLI_FOLDERS_H

#include <pawl/core/path.h>

PAWL_BEGIN_DECLS

/* The running program's own file, as an absolute path. */
bool pawl_find_program(PawlPath *program, PawlError *error);

/* The first of these that exists, seen from the running program's folder:
 *
 *     ../share/GAME/assets     installed, under any prefix
 *     ../share/pawl/GAME       installed with Pawl
 *     assets, GAME/assets      unpacked
 *     ../GAME/assets           in a build tree
 *     ../assets, ../../assets  in the project that holds the build tree */
bool pawl_find_assets(PawlPath *assets, const char *game, PawlError *error);

/* `chosen` if not NULL, else pawl/GAME in $XDG_DATA_HOME, ~/.local/share or %APPDATA%. It is not
 * created: see pawl_data_folder_open. */
PawlPath pawl_find_data_folder(const char *game, const char *chosen);

PAWL_END_DECLS

#endif
