#include "assets.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

bool find_assets(PawlPath *assets, const char *game, PawlError *error)
{
    PawlPath program = {""};
    if (readlink("/proc/self/exe", program.text, sizeof program.text - 1) < 0) {
        return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "cannot tell where the program is: %s",
                         strerror(errno));
    }
    PawlPath folder = pawl_path_folder(program.text);
    const PawlPath places[] = {
        pawl_path_join(pawl_path_join(folder.text, BIN_TO_DATA).text, game),
        pawl_path_join(folder.text, "assets"),
        pawl_path("%s/../%s/assets", folder.text, game),
    };
    for (size_t i = 0; i < PAWL_COUNT(places); i++) {
        *assets = places[i];
        if (pawl_path_exists(assets->text)) {
            return true;
        }
    }
    return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "the game's files are in neither %s nor %s",
                     places[1].text, places[0].text);
}
