/* Where a game's files are. `game` is its short name, such as "match3". */
#ifndef GAME_PATHS_H
#define GAME_PATHS_H

#include <pawl/core/error.h>

typedef struct Path {
    char text[4096];
} Path;

/* An absolute `name` is returned as it is. */
Path path_join(const char *folder, const char *name);
/* The folder that a file is in; "." for a bare name. */
Path path_folder(const char *file);
/* "run.replay" and 2 give "run-2.replay"; 1 gives the file itself. */
Path path_numbered(const char *file, unsigned number);
bool path_exists(const char *path);
/* Creates the folder and those above it, private to the user. */
bool path_create_folder(const char *folder, PawlError *error);

/* The folder "assets" beside the program, as in a build tree, or else the installed one. */
bool find_assets(Path *assets, const char *game, PawlError *error);
/* `chosen` if not NULL, else $XDG_DATA_HOME/pawl/GAME or ~/.local/share/pawl/GAME. It is not
 * created. */
Path find_data_dir(const char *game, const char *chosen);

#endif
