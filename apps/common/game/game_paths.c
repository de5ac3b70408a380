#include "game_paths.h"

#include <errno.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

Path path_numbered(const char *file, unsigned number)
{
    return number > 1 ? pawl_path_numbered(file, "-", number) : pawl_path("%s", file);
}

bool find_assets(Path *assets, const char *game, PawlError *error)
{
    Path program = {""};
    if (readlink("/proc/self/exe", program.text, sizeof program.text - 1) < 0) {
        return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "cannot tell where the program is: %s",
                         strerror(errno));
    }
    Path folder = path_folder(program.text);
    Path installed = path_join(path_join(folder.text, BIN_TO_DATA).text, game);
    *assets = path_exists(installed.text) ? installed : path_join(folder.text, "assets");
    return path_exists(assets->text) ||
           pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "the game's files are in neither %s nor %s",
                     assets->text, installed.text);
}

Path find_data_dir(const char *game, const char *chosen)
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
    Path base = path_join(home, data_home && data_home[0] == '/' ? data_home : ".local/share");
    return path_join(path_join(base.text, "pawl").text, game);
}
