#include <pawl/cli/folders.h>

#include <errno.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool pawl_find_program(PawlPath *program, PawlError *error)
{
    *program = (PawlPath){""};
    return readlink("/proc/self/exe", program->text, sizeof program->text - 1) >= 0 ||
           pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "cannot tell where the program is: %s",
                     strerror(errno));
}

bool pawl_find_assets(PawlPath *assets, const char *game, PawlError *error)
{
    PawlPath program;
    if (!pawl_find_program(&program, error)) {
        return false;
    }
    PawlPath folder = pawl_path_folder(program.text);
    enum { INSTALLED, INSTALLED_WITH_PAWL, BESIDE };
    const PawlPath places[] = {
        [INSTALLED] = pawl_path("%s/../share/%s/assets", folder.text, game),
        [INSTALLED_WITH_PAWL] = pawl_path_join(pawl_path_join(folder.text, BIN_TO_DATA).text, game),
        [BESIDE] = pawl_path_join(folder.text, "assets"),
        pawl_path("%s/../%s/assets", folder.text, game),
        pawl_path("%s/../assets", folder.text),
        pawl_path("%s/../../assets", folder.text),
    };
    for (size_t i = 0; i < PAWL_COUNT(places); i++) {
        if (pawl_path_exists(places[i].text)) {
            *assets = places[i];
            return true;
        }
    }
    return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL,
                     "the game's files are in neither %s nor %s, nor in ../share/%s/assets",
                     places[BESIDE].text, places[INSTALLED_WITH_PAWL].text, game);
}

PawlPath pawl_find_data_folder(const char *game, const char *chosen)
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
