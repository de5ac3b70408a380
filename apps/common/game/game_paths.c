#include "game_paths.h"

#include <pawl/core/text.h>

#include <errno.h>
#include <libgen.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static Path path_of(const char *text)
{
    Path path;
    pawl_format(path.text, sizeof path.text, "%s", text);
    return path;
}

Path path_join(const char *folder, const char *name)
{
    if (name[0] == '/') {
        return path_of(name);
    }
    Path path;
    pawl_format(path.text, sizeof path.text, "%s/%s", folder, name);
    return path;
}

Path path_folder(const char *file)
{
    Path copy = path_of(file);
    return path_of(dirname(copy.text));
}

Path path_numbered(const char *file, unsigned number)
{
    Path path = path_of(file);
    const char *dot = strrchr(file, '.');
    int stem = dot && dot > file && !strchr(dot, '/') ? (int)(dot - file) : (int)strlen(file);
    if (number > 1) {
        pawl_format(path.text, sizeof path.text, "%.*s-%u%s", stem, file, number, file + stem);
    }
    return path;
}

bool path_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool path_create_folder(const char *folder, PawlError *error)
{
    Path parent = path_folder(folder);
    if (!path_exists(parent.text) && strcmp(parent.text, folder) != 0 &&
        !path_create_folder(parent.text, error)) {
        return false;
    }
    return mkdir(folder, 0700) == 0 || errno == EEXIST ||
           pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "cannot create %s: %s", folder,
                     strerror(errno));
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
        return path_of(chosen);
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
