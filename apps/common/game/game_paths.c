#include "game_paths.h"

#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

PawlPath find_data_dir(const char *game, const char *chosen)
{
    if (chosen) {
        return pawl_path("%s", chosen);
    }
    const char *home = getenv("HOME");
    if (!home || !home[0]) {
        const struct passwd *user = getpwuid(getuid());
        home = user ? user->pw_dir : ".";
    }
    /* The XDG rules say to ignore a relative path. */
    const char *data_home = getenv("XDG_DATA_HOME");
    PawlPath base =
        pawl_path_join(home, data_home && data_home[0] == '/' ? data_home : ".local/share");
    return pawl_path_join(pawl_path_join(base.text, "pawl").text, game);
}
