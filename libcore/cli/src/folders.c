#include <pawl/cli/folders.h>

#include "platform/system.h"

bool pawl_find_program(PawlPath *program, PawlError *error)
{
    int code = pawl_system_program(program);
    return !code || pawl_fail_system(error, "tell where the program is", code);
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
        pawl_path("%s/%s/assets", folder.text, game),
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
                     "the game's files are in neither %s nor %s, nor in ../share/%s/assets; "
                     "if it came in a zip, unpack all of that first",
                     places[BESIDE].text, places[INSTALLED_WITH_PAWL].text, game);
}

PawlPath pawl_find_data_folder(const char *game, const char *chosen)
{
    if (chosen) {
        return pawl_path("%s", chosen);
    }
    return pawl_path_join(pawl_path_join(pawl_system_user_data().text, "pawl").text, game);
}
